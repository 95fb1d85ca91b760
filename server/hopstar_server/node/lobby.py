"""The public rooms, listed in pages."""

from contextlib import suppress

import msgspec

from hopstar_protocol import notices
from hopstar_protocol.limits import LOBBY_PAGE
from hopstar_protocol.values import Listing
from hopstar_server.node.context import Context
from hopstar_server.store.contract import Store

LISTING_MS = 12_000
"""A listing's lease. The sweeps of a node with people in the room renew it, and two may fail."""

# Above any time in milliseconds, and within the 53 bits that a score in Redis holds exactly.
_JOINABLE = 2**50

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Listing).decode


async def list_room(store: Store, code: str, listing: Listing | None, opened_at: int) -> None:
    if listing is None:
        await store.lobby.put(code, None, 0, 0)
        return
    joinable = any(
        seat.offered or (seat.kind == "open" and not seat.player) for seat in listing.seats
    )
    await store.lobby.put(code, _encode(listing), opened_at + joinable * _JOINABLE, LISTING_MS)


async def read_page(context: Context, page: int) -> notices.Listings:
    if not context.policy.value.lobby:
        return notices.Listings(page, (), 0)
    stored, total = await context.store.lobby.page(page * LOBBY_PAGE, LOBBY_PAGE)
    rooms = []
    for data in stored:
        with suppress(msgspec.DecodeError):
            rooms.append(_decode(data))
    return notices.Listings(page, tuple(rooms), -(-total // LOBBY_PAGE))
