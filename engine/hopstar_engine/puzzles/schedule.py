"""The puzzle of each day."""

from datetime import date
from functools import cache
from importlib.resources import files

from hopstar_engine.puzzles.collection import entries
from hopstar_engine.puzzles.model import Puzzle

DAILY = files(__package__) / "daily.txt"
"""The ids in order, a week to a line. Editing it would change the puzzles of past days."""
_FIRST_MONDAY = date(2026, 12, 28)


def daily(day: date) -> Puzzle:
    """The puzzle of that day, which is the same for everybody and in every version.

    The kinds take turns, and each week goes from easy on Monday to hard on Sunday.
    """
    if not isinstance(day, date):
        raise TypeError(f"The day must be a datetime.date, not a {type(day).__name__}.")
    ids = _ids()
    return entries()[ids[(day.toordinal() - _FIRST_MONDAY.toordinal()) % len(ids)]].puzzle()


@cache
def _ids() -> list[str]:
    return DAILY.read_text(encoding="ascii").split()
