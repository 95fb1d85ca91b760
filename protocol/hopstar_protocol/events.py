"""A room's history, as its watchers get it: each event once, in the order of `seq`."""

from typing import Any

from msgspec import Struct

from hopstar_protocol.values import Clocks, Frame, Offer, Options, Seat, Settings, Status

Legal = dict[str, Any]
"""The fields of the reply to `legal`, for a player who asked at `hello` and is now to move."""


class Event(Struct, tag=str.lower, frozen=True, omit_defaults=True):
    """`mark` names the whole history up to `seq`; `watch` takes it back to resume safely."""

    room: str
    seq: int
    mark: str


class Snapshot(Event, frozen=True):
    """The whole room. It replaces what the client knew.

    `last` is the present position with the move that led to it, `covered` the plies that a CPU
    played for a person, and `starts_at` the time when CPUs take a quick match's open seats.
    """

    game: str
    options: Options
    status: Status
    seats: tuple[Seat, ...]
    host: str
    settings: Settings
    start: str
    moves: tuple[str, ...]
    covered: tuple[int, ...]
    ply: int
    turn: int | None
    position: str
    last: Frame
    places: tuple[int, ...] | None
    reason: str | None
    clocks: Clocks | None
    offer: Offer | None
    starts_at: int | None
    ended_at: int | None
    rematch: str | None
    legal: Legal | None = None


class Seated(Event, frozen=True):
    """The seats or the host changed. `seat` is the one concerned, where there is just one.

    `change` is joined, renamed, left, removed, assigned, handed_over, resigned, timeout, forfeit,
    host or gathered. After resigned, timeout and forfeit, `finished` has the places taken so far.
    """

    seats: tuple[Seat, ...]
    host: str
    change: str
    seat: int | None
    finished: tuple[int | None, ...] | None = None


class Configured(Event, frozen=True):
    settings: Settings


class Started(Event, frozen=True):
    turn: int
    position: str
    clocks: Clocks | None = None
    legal: Legal | None = None


class Moved(Event, frozen=True):
    """`finished` has the places taken so far, and `facts` what the game shows beside the board.

    `covered` says that a CPU moved for a person who was away or out of time.
    """

    seat: int
    ply: int
    move: str
    path: tuple[str, ...]
    position: str
    turn: int | None
    finished: tuple[int | None, ...]
    facts: dict[str, Any]
    covered: bool = False
    clocks: Clocks | None = None
    legal: Legal | None = None


class Timed(Event, frozen=True):
    """The clocks were paused, resumed or corrected."""

    clocks: Clocks


class Offered(Event, frozen=True):
    """The standing offer changed. With none left, `outcome` is declined, withdrawn or lapsed."""

    offer: Offer | None
    outcome: str | None = None


class Undone(Event, frozen=True):
    """Moves were taken back, to leave `ply`. A snapshot follows."""

    seat: int
    ply: int


class Ended(Event, frozen=True):
    """The game is over. No offer stands after this."""

    places: tuple[int, ...]
    reason: str
    position: str
    at: int
    clocks: Clocks | None = None


class Rematched(Event, frozen=True):
    """The table has moved on to the room `next`."""

    next: str


class Noted(Event, frozen=True):
    """Something private was recorded. It only advances `seq`."""


AnyEvent = (
    Snapshot
    | Seated
    | Configured
    | Started
    | Moved
    | Timed
    | Offered
    | Undone
    | Ended
    | Rematched
    | Noted
)
