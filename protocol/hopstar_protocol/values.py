"""The values that messages are made of. Times are milliseconds on the server's clock."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

_DAY_MS = 24 * 60 * 60 * 1000

Options = dict[str, str | int | bool]
# Programs branch on a status and on a seat's `kind`, so those two lists never grow.
Status = Literal["waiting", "playing", "ended"]
# These may grow. Requests are held to them, but what a server sends is read as any `str`.
Color = Literal["red", "yellow", "green", "blue", "purple", "orange"]
ChatMode = Literal["text", "phrases", "off"]
Pace = Literal["live", "slow"]
OfferKind = Literal["takeback", "draw"]
Phrase = Literal[
    "hello", "good_luck", "nice_move", "oops", "thinking", "thanks", "good_game", "bye"
]
Duration = Annotated[int, Meta(ge=1000, le=7 * _DAY_MS)]


class Seat(Struct, frozen=True, omit_defaults=True):
    """Who plays a side.

    An `open` seat with a `player` is kept for that player. A `cpu` seat with a `player` was
    resigned by them, and one that is `offered` goes to the next person who joins. A `late`
    player was away when the game started: while any seat is, no clock runs and none is covered.
    A `forfeited` seat scores nothing in its tournament, whatever its place.
    """

    kind: Literal["open", "person", "cpu"]
    color: str
    player: str | None = None
    name: str | None = None
    level: str | None = None
    bot: bool = False
    offered: bool = False
    resigned: bool = False
    late: bool = False
    forfeited: bool = False


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """Either a limit for each move, or a total with an increment."""

    per_move_ms: Duration | None = None
    total_ms: Duration | None = None
    increment_ms: Annotated[int, Meta(ge=0, le=_DAY_MS)] = 0

    def __post_init__(self) -> None:
        if (self.per_move_ms is None) == (self.total_ms is None):
            raise ValueError("a clock takes one of `per_move_ms` and `total_ms`")
        if self.increment_ms and self.total_ms is None:
            raise ValueError("`increment_ms` goes with `total_ms`")


class Settings(Struct, frozen=True):
    """The rules of the table, as against those of the game.

    `matched` marks a table of strangers from quick match, whose host cannot change these.
    `cover_turns` is how many turns in a row a CPU covers before the game waits; None is any number.
    A `locked` table lets nobody new in. One of a `club` is for that club's members alone.
    `screened` marks a private one that may seat strangers: it was public, or is their challenge.
    `rated` never changes. If it is false, `unrated` says why: position, handicap, offline, solo,
    shared, no_people, hints, or casual if nobody asked for it. An `offline` game was played on a
    device, and uploaded when it had ended.
    """

    public: bool
    chat: str
    cover_after_ms: int | None
    clock: TimeControl | None
    cpu_pace_ms: int
    hints: bool = False
    matched: bool = False
    pace: str = "live"
    cover_turns: int | None = None
    locked: bool = False
    club: str | None = None
    tournament: str | None = None
    paused: bool = False
    rated: bool = False
    unrated: str | None = "casual"
    screened: bool = False
    offline: bool = False


class Clocks(Struct, frozen=True):
    """Each seat's time as it stood at `since`. That of the seat to move has run from then.

    `since` is None while no clock runs: on a CPU's turn, in a pause and after the end.
    """

    left_ms: tuple[int, ...]
    since: int | None


class Offer(Struct, frozen=True):
    """A question to the table. `id` is the `seq` that raised it; a takeback returns to `ply`."""

    id: int
    kind: str
    seat: int
    ply: int
    waiting: tuple[int, ...]


class Frame(Struct, frozen=True, omit_defaults=True):
    """A position, and the move that led to it unless it is the first."""

    position: str
    turn: int | None
    finished: tuple[int | None, ...]
    facts: dict[str, Any]
    seat: int | None = None
    move: str | None = None
    path: tuple[str, ...] = ()
    covered: bool = False


class Lesson(Struct, frozen=True):
    """The move at `ply` lost about `cost` moves against `better`, whose holes are `path`.

    `hints` has the path of each hint that was given in that position, and not followed.
    """

    ply: int
    cost: float
    better: str
    path: tuple[str, ...]
    hints: tuple[tuple[str, ...], ...] = ()


class SeatReview(Struct, frozen=True):
    """The ply of a seat's longest chain, if it made one, and its costliest moves, worst first."""

    longest: int | None
    lessons: tuple[Lesson, ...]


class Listing(Struct, frozen=True):
    """A public room, as the lobby shows it."""

    room: str
    game: str
    options: Options
    status: Status
    seats: tuple[Seat, ...]
    clock: TimeControl | None
    ply: int
    watching: int


class ChatLine(Struct, frozen=True, omit_defaults=True):
    """One of `text` and `phrase`, from a player's `seat` or, with none, from a spectator.

    `key` is unique, so that a client can drop a line that it has already shown. Everybody at the
    table hears an `organiser` of its club or tournament.
    """

    key: str
    at: int
    player: str
    name: str | None = None
    seat: int | None = None
    text: str | None = None
    phrase: str | None = None
    organiser: bool = False


class Spectator(Struct, frozen=True):
    player: str
    name: str | None


class Membership(Struct, frozen=True):
    """A club with its `title` and its rule on chat, and the `name` that the player has in it."""

    club: str
    title: str
    name: str
    chat: str
    organiser: bool


class Entered(Struct, frozen=True):
    """A tournament that the player is in. `room` is their table, while they have one to play at."""

    tournament: str
    title: str | None
    round: int
    room: str | None


class Access(Struct, frozen=True, omit_defaults=True):
    """What a player belongs to, and may do.

    `card` is the club whose card they signed in with. `organises` has the codes of clubs and
    tournaments. `denied` has the reason for each of play, create, lobby and match that is refused.
    """

    clubs: tuple[Membership, ...] = ()
    card: str | None = None
    tournaments: tuple[Entered, ...] = ()
    organises: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    denied: dict[str, str] = {}
