"""What the server tells unasked that is not a room's history. None of it has a `seq`."""

from msgspec import Struct

from hopstar_protocol.values import Access, ChatLine, Listing


class Notice(Struct, tag=str.lower, frozen=True):
    pass


class Beat(Notice, frozen=True):
    """The connection is alive. It is only for a client that asked at `hello`."""


class Presence(Notice, frozen=True, omit_defaults=True):
    """The seats whose people are connected, those that a CPU covers, and the spectators' number.

    `spread` says that the room is watched on several nodes.
    """

    room: str
    connected: tuple[int, ...]
    covered: tuple[int, ...]
    watching: int
    spread: bool = False


class Chat(Notice, frozen=True):
    """New lines, or on `watch` the recent ones."""

    room: str
    lines: tuple[ChatLine, ...]


class Listings(Notice, frozen=True):
    """The page of the lobby that this connection follows has changed."""

    page: int
    rooms: tuple[Listing, ...]
    pages: int


class Closed(Notice, frozen=True):
    """A watched room has expired, cannot be read or has removed the player. It is not watched."""

    room: str
    code: str
    message: str
    reason: str | None = None


class AccessChanged(Notice, tag="access", frozen=True):
    """It replaces the `access` of `hello`."""

    access: Access


class Reviewing(Notice, frozen=True):
    """A review waits behind `ahead` others, or has judged `done` of its `total` moves.

    For a record, `room` is empty.
    """

    room: str
    ahead: int
    done: int
    total: int


AnyNotice = Beat | Presence | Chat | Listings | Closed | AccessChanged | Reviewing
