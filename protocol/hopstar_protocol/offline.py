"""Games that were played on a device, with no server."""

from typing import Annotated

from msgspec import Meta

from hopstar_protocol import limits
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Count, Notation, PublicId, Request, RoomRequest, Word
from hopstar_protocol.values import Color, Options, TimeControl

Time = Annotated[int, Meta(ge=0, le=2**53)]


class Upload(Request, frozen=True, kw_only=True):
    """Add a finished game to one's history. A token's `key` is taken once, whatever the `id`.

    `player` is who the device was when it was played. Each seat is `me` or `cpu:LEVEL`.
    `steps` is what happened, a line each, compressed with zlib: `start`, `move MOVE`,
    `covered MOVE`, `hint MOVE`, `resigned SEAT`, `timeout SEAT` or `agreed`.
    """

    key: PublicId
    player: PublicId
    game: Word
    seats: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=limits.SEATS)]
    steps: bytes
    started_at: Time
    ended_at: Time
    options: Options | None = None
    position: Notation | None = None
    colors: tuple[Color, ...] | None = None
    clock: TimeControl | None = None


class UploadOk(Ok, frozen=True):
    """`room` is the game's code on this server."""

    room: str


class Discard(RoomRequest, frozen=True, kw_only=True):
    """Delete one's unrated game against CPUs, which has gone on from `ply` on a device."""

    ply: Count


OfflineRequest = Upload | Discard
