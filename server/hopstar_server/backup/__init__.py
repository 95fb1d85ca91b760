"""Saving a data folder's SQLite files in one backup, and putting them back."""
