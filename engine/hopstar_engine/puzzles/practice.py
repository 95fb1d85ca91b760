"""A solver's rating and streak, and the puzzle that suits them next."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from hopstar_engine.puzzles.collection import LESSONS, entries
from hopstar_engine.puzzles.model import Kind, Puzzle
from hopstar_engine.puzzles.schedule import daily

FIRST_RATING = 500
_LOWEST_RATING = 300
_STEP, _EARLY_STEP, _SETTLING = 32, 250, 0.92
"""Elo's K is `_STEP`, and at first `_EARLY_STEP` more, which shrinks with each puzzle."""
_EASIER_BY = 100
"""By Elo's formula, two in three of such puzzles are solved at the first try."""
_NEAREST = 12
_PAST_LESSONS = 1000
_DAYS_KEPT_FRESH = range(-1, 31)


class Streak(NamedTuple):
    days: int
    """The length of the latest run of days, which ended on `last`."""
    last: date | None
    longest: int


def rating_after(results: Iterable[tuple[int, bool]]) -> int:
    """From each puzzle's rating and whether it was solved unaided at the first try, in order."""
    rating = float(FIRST_RATING)
    for count, (hardness, is_clean) in enumerate(results):
        expected = 1 / (1 + 10 ** ((hardness - rating) / 400))
        step = _STEP + _EARLY_STEP * _SETTLING**count
        rating = max(rating + step * (is_clean - expected), _LOWEST_RATING)
    return round(rating)


def streak_of(solved: Iterable[date]) -> Streak:
    streak = Streak(0, None, 0)
    for day in sorted(set(solved)):
        days = streak.days + 1 if streak.last and (day - streak.last).days == 1 else 1
        streak = Streak(days, day, max(days, streak.longest))
    return streak


def next_puzzle(
    rating: int, seen: Container[str], kind: Kind | None, today: date, chance: Random
) -> Puzzle:
    """The lessons come first. One that is `seen`, or is soon a day's puzzle, comes last."""
    if kind is None and rating < _PAST_LESSONS:
        unlearnt = [e for e in entries().values() if e.lesson and e.id not in seen]
        if unlearnt:
            return min(unlearnt, key=lambda entry: LESSONS.index(entry.lesson)).puzzle()
    soon = {daily(today + timedelta(days)).id for days in _DAYS_KEPT_FRESH}
    fitting = [e for e in entries().values() if kind in (None, e.kind) and e.id not in soon]
    left = [entry for entry in fitting if entry.id not in seen] or fitting
    nearest = nsmallest(_NEAREST, left, key=lambda entry: abs(entry.rating + _EASIER_BY - rating))
    return chance.choice(nearest).puzzle()
