"""Puzzles of the Diamond Game, a player's progress in them, and the solo race's records."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Notation, Request, Word
from hopstar_protocol.values import Options

__all__ = ["DayResult", "PuzzleData", "PuzzleResult", "Task"]

Kind = Literal["finish", "chain", "best"]
Attempt = Annotated[tuple[Notation, ...], Meta(max_length=16)]
Recent = Annotated[tuple[Word, ...], Meta(max_length=100)]
Tally = Annotated[int, Meta(ge=0, le=99)]


class Task(Struct, frozen=True, omit_defaults=True):
    """A puzzle. One from the asker's own game has no `rating`, but its `room` and `ply`, and the
    move that they `played`. `lesson` is the way of moving that it teaches.
    """

    puzzle: str
    kind: str
    options: Options
    position: str
    par: int
    rating: int | None = None
    lesson: str | None = None
    room: str | None = None
    ply: int | None = None
    played: str | None = None


class DayResult(Struct, frozen=True):
    """A daily puzzle that was solved on its day."""

    date: datetime.date
    misses: int
    hints: int


class Progress(Struct, frozen=True):
    """`streak` is the length of the latest run of days, which ended on the first of `days`.

    `mistakes` is how many from the player's own games wait to be practised.
    """

    rating: int
    solved: int
    streak: int
    longest_streak: int
    days: tuple[DayResult, ...]
    mistakes: int


class PuzzleResult(Struct, frozen=True):
    """A player's first go at a puzzle. `rating` is the puzzle's."""

    puzzle: str
    rating: int
    solved: bool
    misses: int
    hints: int
    at: int


class PuzzleData(Struct, frozen=True):
    """All that is kept of a player's puzzles."""

    results: tuple[PuzzleResult, ...]
    days: tuple[DayResult, ...]
    mistakes: tuple[Task, ...]


class Race(Struct, frozen=True):
    """A solo race. `known` is the shortest line known, and `best` the fewest moves in which the
    player has finished it, in `room`.
    """

    options: Options
    start: str
    known: tuple[str, ...]
    best: int | None
    room: str | None


class Puzzle(Request, frozen=True, kw_only=True):
    """Get the puzzle of a `date`, the one with the id `puzzle`, or one that suits a `rating`.

    `kind` and the ids to `avoid` go with `rating`.
    """

    date: datetime.date | None = None
    puzzle: Word | None = None
    rating: Annotated[int, Meta(ge=0, le=4000)] | None = None
    kind: Kind | None = None
    avoid: Recent = ()

    def __post_init__(self) -> None:
        if [self.date, self.puzzle, self.rating].count(None) != 2:
            raise ValueError("give one of `date`, `puzzle` and `rating`")
        if self.rating is None and (self.kind or self.avoid):
            raise ValueError("`kind` and `avoid` go with `rating`")


class PuzzleOk(Ok, frozen=True):
    """The reply to `puzzle` and `practice`."""

    task: Task


class PuzzleTry(Request, frozen=True, kw_only=True):
    """Have the solver's moves so far judged. Nothing is kept."""

    puzzle: Word
    moves: Attempt = ()


class PuzzleTryOk(Ok, frozen=True):
    """`rest` completes a solution. It is empty once the puzzle is solved, and null if the moves
    cannot meet par.
    """

    rest: tuple[str, ...] | None


class Practice(Request, frozen=True, kw_only=True):
    """Get a puzzle that suits one's rating, or a mistake from one's own games.

    `avoid` has the ids of the latest puzzles, the oldest first.
    """

    kind: Literal["finish", "chain", "best", "mistake"] | None = None
    avoid: Recent = ()


class PuzzleDone(Request, frozen=True, kw_only=True):
    """Say how a puzzle went. It is solved if `moves` solve it, and otherwise given up.

    Only the first result for a puzzle moves the rating. `date` counts it towards the streak.
    """

    puzzle: Word
    moves: Attempt = ()
    misses: Tally = 0
    hints: Tally = 0
    date: datetime.date | None = None


class PuzzleDoneOk(Ok, frozen=True):
    """`change` is what the first result for this puzzle did to the rating, if it was the latest."""

    progress: Progress
    change: int


class PuzzleProgress(Request, frozen=True, kw_only=True):
    """Get one's puzzle rating and streak."""


class PuzzleProgressOk(Ok, frozen=True):
    progress: Progress


class Races(Request, frozen=True, kw_only=True):
    """List the solo races, or only the one that these `options` come to."""

    options: Options | None = None


class RacesOk(Ok, frozen=True):
    """With the archive down `has_bests` is false, and no race has a `best`."""

    races: tuple[Race, ...]
    has_bests: bool


PuzzleRequest = Puzzle | PuzzleTry | Races
"""Those that are answered with the archive down."""
PracticeRequest = Practice | PuzzleDone | PuzzleProgress
PuzzleReply = PuzzleOk | PuzzleTryOk | PuzzleDoneOk | PuzzleProgressOk | RacesOk
