"""The events of a room's log, as they are stored.

Every later version must read these, so tags and field names never change, and a new field has a
default. An event holds what was decided, not what was asked: folding a log runs no game rule, so a
change of rules or of a CPU cannot alter an old game.
"""

from msgspec import Struct

from hopstar_protocol.values import Clocks, Frame, Offer, Options, Seat, Settings


class _Stored(Struct, tag=str.lower, frozen=True, omit_defaults=True, gc=False):
    pass


class Opened(_Stored, frozen=True):
    game: str
    options: Options
    seats: tuple[Seat, ...]
    host: str
    settings: Settings
    first: Frame
    starts_at: int | None = None
    removed: tuple[str, ...] = ()
    """Those whom the host removed from this table's earlier games."""
    previous: str | None = None
    """The room that this is the rematch of. Watchers are not told, as it may be private."""
    barred: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()
    near: str | None = None
    """In a quick match, the CPU's rank that is nearest to the rating of its first player."""


class Seated(_Stored, frozen=True):
    seats: tuple[Seat, ...]
    host: str
    change: str
    seat: int | None = None
    finished: tuple[int | None, ...] | None = None
    """The places taken so far, when the seat has resigned."""


class Hinted(Struct, frozen=True):
    """The coach gave this move. It is tied to a position, which a takeback may bring again."""

    position: str
    path: tuple[str, ...]


class Configured(_Stored, frozen=True):
    settings: Settings
    hint: Hinted | None = None
    """With this, the settings are as they were. Hints are common, and an event of their own would
    make a node that is not yet upgraded refuse the room."""


class Admission(_Stored, frozen=True):
    """Who may not even watch, and which spectators were there when the table was locked."""

    barred: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()


class KeyIssued(_Stored, frozen=True):
    player: str
    digest: bytes


class Started(_Stored, frozen=True):
    turn: int
    position: str
    clocks: Clocks | None = None


class Moved(_Stored, frozen=True):
    ply: int
    seat: int
    move: str
    path: tuple[str, ...]
    position: str
    turn: int | None
    finished: tuple[int | None, ...]
    facts: dict[str, object]
    covered: bool = False
    clocks: Clocks | None = None


class Timed(_Stored, frozen=True):
    clocks: Clocks


class Offered(_Stored, frozen=True):
    offer: Offer | None
    outcome: str | None = None


class Undone(_Stored, frozen=True):
    seat: int
    ply: int
    last: Frame
    clocks: Clocks | None = None
    owed: tuple[int, ...] = ()
    """How many increments each seat has kept for moves that were taken back."""


class Ended(_Stored, frozen=True):
    places: tuple[int, ...]
    reason: str
    position: str
    at: int
    clocks: Clocks | None = None
    absent: tuple[int, ...] = ()
    """The seats whose people were not there to see it."""


class Rematched(_Stored, frozen=True):
    next: str


Event = (
    Opened
    | Seated
    | Configured
    | Admission
    | KeyIssued
    | Started
    | Moved
    | Timed
    | Offered
    | Undone
    | Ended
    | Rematched
)
