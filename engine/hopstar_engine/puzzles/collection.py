"""Finding a puzzle among those that are stored."""

from functools import cache

from hopstar_engine.puzzles.entries import PUZZLES, Entry, read_entries
from hopstar_engine.puzzles.model import Puzzle

LESSONS = ("step", "hop", "chain", "king_jump")


@cache
def entries() -> dict[str, Entry]:
    return {entry.id: entry for entry in read_entries(PUZZLES)}


def by_id(id: str) -> Puzzle | None:
    entry = entries().get(id)
    return entry.puzzle() if entry else None


def lesson_of(id: str) -> str | None:
    """The way of moving that a puzzle teaches, if it is one of the first lessons."""
    return entries()[id].lesson or None
