"""What the clients lived through, as plain values for the checker."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Told(NamedTuple):
    """An event as it came off a socket. `ply` and `move` are those of a move."""

    seq: int
    ply: int | None = None
    move: str | None = None


class Shown(NamedTuple):
    """A snapshot as it came off a socket."""

    seq: int
    moves: tuple[str, ...]


class Call(NamedTuple):
    """A table that `access` called a player to."""

    player: str
    tournament: str
    room: str


@dataclass
class Journal:
    """One client's time in one room. `acknowledged` has the ply and the move of each `ok`."""

    room: str
    client: str
    heard: list[Told | Shown] = field(default_factory=list)
    acknowledged: list[tuple[int, str]] = field(default_factory=list)
