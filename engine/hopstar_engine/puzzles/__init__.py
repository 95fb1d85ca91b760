"""Puzzles of the Diamond Game. They are stored with their solutions, so none of this is slow."""

from hopstar_engine.puzzles.model import Puzzle
from hopstar_engine.puzzles.schedule import daily
from hopstar_engine.puzzles.solving import solution_after

__all__ = ["Puzzle", "daily", "solution_after"]
