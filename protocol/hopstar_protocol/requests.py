"""What a client may ask. Each class names its reply in `docs/clients/protocol.md`."""

import re
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from hopstar_protocol import limits
from hopstar_protocol.text import require_printable
from hopstar_protocol.values import (
    ChatMode,
    Color,
    Duration,
    OfferKind,
    Options,
    Pace,
    Phrase,
    TimeControl,
)

RequestId = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Token = Annotated[str, Meta(min_length=16, max_length=256, pattern=r"^[!-~]+$(?!\n)")]
Word = Annotated[str, Meta(max_length=64)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Notation = Annotated[str, Meta(max_length=1024)]
Side = Literal["white", "black", "gold", "scarlet"]
PublicId = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[!-~]+$(?!\n)")]
Label = Annotated[str, Meta(max_length=limits.LABEL_LENGTH)]


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Request(Struct, tag=_snake_case, frozen=True, kw_only=True, omit_defaults=True):
    id: RequestId


class RoomRequest(Request, frozen=True, kw_only=True):
    room: Word


class Hello(Request, frozen=True, kw_only=True):
    """Say who is speaking. It comes first.

    `link` is a code that makes this token a device of the code's player, listed as `device`.
    `beats` asks for a `beat` whenever nothing else has been sent for a while, and `legal` for the
    legal moves with the event that gives this player the turn.
    """

    token: Token | None = None
    name: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None
    bot: bool = False
    link: Word | None = None
    device: Label | None = None
    beats: bool = False
    legal: bool = False

    def __post_init__(self) -> None:
        require_printable("name", self.name or "")
        require_printable("device", self.device or "")


class Ping(Request, frozen=True, kw_only=True):
    """Test the connection and read the server's clock."""


class Create(Request, frozen=True, kw_only=True):
    """Open a room and watch it. Each seat is `me`, `open`, `cpu:LEVEL` or `player:ID`.

    `moves` are played first, and become the start of the room's own history. A table that
    cannot be `rated` is opened all the same, and its settings say why.
    """

    game: Word
    seats: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=limits.SEATS)]
    options: Options | None = None
    position: Notation | None = None
    cpu_pace_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    colors: tuple[Color | Side, ...] | None = None
    random_first: bool = False
    public: bool = False
    chat: ChatMode | None = None
    cover_after_ms: Duration | None = 30_000
    clock: TimeControl | None = None
    hints: bool = False
    moves: Annotated[tuple[Notation, ...], Meta(max_length=limits.PAST_MOVES)] | None = None
    pace: Pace = "live"
    cover_turns: Annotated[int, Meta(ge=1, le=100)] | None = None
    club: Word | None = None
    rated: bool = False

    def __post_init__(self) -> None:
        if self.moves and self.random_first:
            raise ValueError("`random_first` cannot go with `moves`, which decide who is next")


class Match(Request, frozen=True, kw_only=True):
    """Sit down with others who want the same game, and watch the room."""

    game: Word
    options: Options | None = None
    rated: bool = False


class Join(RoomRequest, frozen=True, kw_only=True):
    """Return to one's seat or take a free one, and watch. A `key` comes from `handover`."""

    seat: Count | None = None
    key: Word | None = None


class Watch(RoomRequest, frozen=True, kw_only=True):
    """Follow a room, from a snapshot or from the event with this `seq` and `mark`."""

    after: Count | None = None
    mark: Word | None = None


class Unwatch(RoomRequest, frozen=True, kw_only=True):
    """Stop following a room. A seat is kept."""


class Leave(RoomRequest, frozen=True, kw_only=True):
    """Give up one's seats before the start."""


class Start(RoomRequest, frozen=True, kw_only=True):
    """As the host, give every open seat to a CPU."""

    level: Word | None = None


class Assign(RoomRequest, frozen=True, kw_only=True):
    """As the host, make a seat `open` or `cpu:LEVEL`."""

    seat: Count
    to: Word


class Configure(RoomRequest, frozen=True, kw_only=True):
    """As the host, change the settings that are named."""

    public: bool | UnsetType = UNSET
    chat: ChatMode | UnsetType = UNSET
    cover_after_ms: Duration | UnsetType | None = UNSET
    hints: bool | UnsetType = UNSET
    locked: bool | UnsetType = UNSET


class Spectators(RoomRequest, frozen=True, kw_only=True):
    """As the host, list who is watching."""


class Remove(RoomRequest, frozen=True, kw_only=True):
    """As the host, send a player or a spectator away for good. In play a CPU takes their seat."""

    player: PublicId


class Adjudicate(RoomRequest, frozen=True, kw_only=True):
    """As an organiser of the table's club or tournament, end the game as it stands."""


class Handover(RoomRequest, frozen=True, kw_only=True):
    """Get a key that moves one's seats to whoever joins with it."""


class Legal(RoomRequest, frozen=True, kw_only=True):
    """List the legal moves now."""


class Move(RoomRequest, frozen=True, kw_only=True):
    """Play. `ply` is the number of moves made so far, as the client sees it."""

    ply: Count
    move: Notation
    seq: Count | None = None


class Resign(RoomRequest, frozen=True, kw_only=True):
    """Give up a game."""

    seat: Count | None = None


class Propose(RoomRequest, frozen=True, kw_only=True):
    """Ask to take back one's last move, or offer a draw."""

    kind: OfferKind


class Answer(RoomRequest, frozen=True, kw_only=True):
    """Accept or decline the offer with this id. Its maker withdraws it by declining."""

    offer: Count
    accept: bool


class Rematch(RoomRequest, frozen=True, kw_only=True):
    """Sit down at the same table for another game, and watch it."""


class Say(RoomRequest, frozen=True, kw_only=True):
    """Chat, with a line of text or a phrase."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.CHAT_LENGTH)] | None = None
    phrase: Phrase | None = None

    def __post_init__(self) -> None:
        if (self.text is None) == (self.phrase is None):
            raise ValueError("`say` takes one of `text` and `phrase`")
        if self.text is not None and self.text.isspace():
            raise ValueError("`text` is blank")
        require_printable("text", self.text or "")


class Hint(RoomRequest, frozen=True, kw_only=True):
    """Ask for a good move."""


class Review(RoomRequest, frozen=True, kw_only=True):
    """Ask the coach about a game that has ended. `progress` asks for `reviewing` meanwhile."""

    progress: bool = False


class Export(RoomRequest, frozen=True, kw_only=True):
    """Get a room's game so far: a frame for each move, and the text record.

    The record's date is that of the time zone which is `utc_offset_minutes` ahead of UTC.
    """

    utc_offset_minutes: Annotated[int, Meta(ge=-12 * 60, le=14 * 60)] = 0


class Import(Request, frozen=True, kw_only=True):
    """Read a record from the bytes of its file, which are base64 in JSON."""

    data: bytes


class Preview(Request, frozen=True, kw_only=True):
    """Play moves with no room."""

    game: Word
    options: Options | None = None
    position: Notation | None = None
    moves: tuple[Notation, ...] | None = None


class Lobby(Request, frozen=True, kw_only=True):
    """Follow a page of the public rooms, counted from 0. A null page stops following."""

    page: Annotated[int, Meta(ge=0, le=500)] | None = 0


class Qr(Request, frozen=True, kw_only=True):
    """Draw a link as a QR code."""

    text: Annotated[str, Meta(min_length=1, max_length=256)]


TableRequest = (
    Hello
    | Ping
    | Create
    | Match
    | Join
    | Watch
    | Unwatch
    | Leave
    | Start
    | Assign
    | Configure
    | Spectators
    | Remove
    | Adjudicate
    | Handover
    | Legal
    | Move
    | Resign
    | Propose
    | Answer
    | Rematch
    | Say
    | Hint
    | Review
    | Export
    | Import
    | Preview
    | Lobby
    | Qr
)
