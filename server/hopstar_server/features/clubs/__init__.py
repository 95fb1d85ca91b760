"""Clubs: their settings, their members, their cards and their page."""
