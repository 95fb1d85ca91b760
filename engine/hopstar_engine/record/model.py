"""What a record holds, and how a wrong one is refused."""

from dataclasses import dataclass

from hopstar_engine.state import Options

FORMAT = 1
COVERED = "cpu"
"""The comment that marks a move as made by a CPU for a person."""
HINTED = "hint"
"""The comment that marks a move as the one that a hint gave."""


@dataclass(frozen=True, slots=True)
class Record:
    """One game, finished or not. `players` and `colors` are in the order of the seats."""

    game: str
    options: Options
    start: str | None
    """The first position, or None for the game's usual start."""
    moves: tuple[str, ...]
    players: tuple[str, ...]
    covered: frozenset[int]
    """The plies, from 0, that a CPU played for a person."""
    places: tuple[int, ...] | None
    reason: str | None
    date: str | None
    colors: tuple[str, ...] = ()
    hinted: frozenset[int] = frozenset()
    """The plies at which the move of a hint was played."""


class RecordError(ValueError):
    """Text that is no playable record.

    `reason` is a stable word for clients to translate. `line` counts from 1; it and `move` are
    None when the fault is in no one line or move. With a `move` comes the `game` that refused it,
    as each game has its own reasons.
    """

    def __init__(
        self,
        message: str,
        reason: str,
        line: int | None = None,
        move: str | None = None,
        game: str | None = None,
    ) -> None:
        super().__init__(message, reason, line, move, game)
        self.reason = reason
        self.line = line
        self.move = move
        self.game = game

    def __str__(self) -> str:
        message = str(self.args[0])
        return message if self.line is None else f"Line {self.line}: {message}"
