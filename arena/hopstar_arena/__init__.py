"""Matches between CPU levels and outside programs."""
