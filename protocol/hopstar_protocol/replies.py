"""What `ok` carries. All have the type `ok`; the request decides which one comes."""

from typing import Any

from msgspec import Struct

from hopstar_protocol.values import Access, Frame, Listing, Options, SeatReview, Spectator


class Ok(Struct, tag="ok", frozen=True, omit_defaults=True):
    """The reply to any request that has no other."""

    id: str


class HelloOk(Ok, frozen=True):
    """`share_url` is where other devices reach this server, when the server knows it.

    `access` is left out when it would be empty.
    """

    player: str
    token: str
    now: int
    version: str
    share_url: str | None
    access: Access | None = None


class PingOk(Ok, frozen=True):
    now: int


class CreateOk(Ok, frozen=True):
    room: str


class JoinOk(Ok, frozen=True):
    """The reply to `join`, `match` and `rematch`."""

    room: str
    seat: int


class HandoverOk(Ok, frozen=True):
    key: str


class SpectatorsOk(Ok, frozen=True):
    """The latest to arrive come first. In a crowd only those are listed."""

    spectators: tuple[Spectator, ...]


class LegalOk(Ok, frozen=True):
    """A game may add fields of its own, such as the Diamond Game's `hops`."""

    ply: int
    moves: tuple[str, ...]


class HintOk(Ok, frozen=True):
    """`ply` is the room's when the hint was asked for."""

    ply: int
    move: str
    path: tuple[str, ...]


class ReviewOk(Ok, frozen=True):
    """`to_go` has, after each move, every seat's estimated number of moves to finish."""

    to_go: tuple[tuple[float, ...], ...]
    seats: tuple[SeatReview, ...]


class PreviewOk(Ok, frozen=True):
    """`frames` begins with the first position. `moves`, and what a game adds to them as in
    `legal`, are those of the last.
    """

    options: Options
    layout: dict[str, Any]
    frames: tuple[Frame, ...]
    places: tuple[int, ...] | None
    reason: str | None
    moves: tuple[str, ...]


class RecordOk(Ok, frozen=True):
    """The reply to `export` and `import`. `record` is the text to save."""

    game: str
    options: Options
    players: tuple[str, ...]
    colors: tuple[str, ...]
    frames: tuple[Frame, ...]
    places: tuple[int, ...] | None
    reason: str | None
    record: str


class LobbyOk(Ok, frozen=True):
    rooms: tuple[Listing, ...]
    pages: int


class QrOk(Ok, frozen=True):
    """A string of 0 (light) and 1 (dark) for each row, without the quiet border."""

    rows: tuple[str, ...]


AnyOk = (
    Ok
    | HelloOk
    | PingOk
    | CreateOk
    | JoinOk
    | HandoverOk
    | SpectatorsOk
    | LegalOk
    | HintOk
    | ReviewOk
    | PreviewOk
    | RecordOk
    | LobbyOk
    | QrOk
)
