"""A player's games and opponents."""

from typing import Literal

from msgspec import Struct

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import PublicId, Request, RoomRequest
from hopstar_protocol.values import Options, Seat, Status

__all__ = ["GameSummary", "GamesOk", "Opponent"]


class GameSummary(Struct, frozen=True):
    """A row of a player's games. `deadline` is when the time of the seat to move runs out.

    `rated`, `unrated` and `offline` are as in the table's settings. `strangers` says that it was
    among them.
    """

    room: str
    game: str
    options: Options
    status: Status
    pace: str
    seats: tuple[Seat, ...]
    ply: int
    turn: int | None
    my_turn: bool
    position: str
    deadline: int | None
    places: tuple[int, ...] | None
    reason: str | None
    updated_at: int
    rated: bool = False
    unrated: str | None = "casual"
    strangers: bool = False
    offline: bool = False


class Opponent(Struct, frozen=True):
    """The asker's record against somebody. For a CPU, `player` is `cpu:LEVEL`."""

    player: str
    name: str | None
    wins: int
    draws: int
    losses: int
    played_at: int


class Games(Request, frozen=True, kw_only=True):
    """List one's games, newest first. `before` is the `next` of the page before.

    `current` asks instead for those that need attention, the most urgent first, on one page.
    """

    status: Status | None = None
    before: PublicId | None = None
    game: PublicId | None = None
    opponent: PublicId | None = None
    result: Literal["win", "draw", "loss"] | None = None
    current: bool = False

    def __post_init__(self) -> None:
        if self.current and any((self.status, self.before, self.game, self.opponent, self.result)):
            raise ValueError("`current` goes with no other field")


class GamesOk(Ok, frozen=True):
    games: tuple[GameSummary, ...]
    next: str | None


class Opponents(Request, frozen=True, kw_only=True):
    """List whom one has finished a game with, the latest first."""


class OpponentsOk(Ok, frozen=True):
    opponents: tuple[Opponent, ...]


class PutAway(RoomRequest, frozen=True, kw_only=True):
    """Take a game out of the current ones, until something happens in it."""


HistoryRequest = Games | Opponents | PutAway
HistoryOk = GamesOk | OpponentsOk
