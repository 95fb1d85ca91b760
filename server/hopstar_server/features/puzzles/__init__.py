"""Puzzles: getting one, having it judged, practice, and the solo race's records."""
