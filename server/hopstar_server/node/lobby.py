"""The public rooms, in pages that their followers see change."""

import asyncio
from contextlib import suppress

import msgspec

from hopstar_protocol import notices
from hopstar_protocol.limits import LOBBY_PAGE
from hopstar_protocol.values import Listing
from hopstar_server.node.context import Context
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.store.contract import Store, Unavailable, Unreadable

_POLL_SECONDS = 0.5
# Above any time in milliseconds, and within the 53 bits that a score in Redis holds exactly.
_JOINABLE = 2**50

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Listing).decode


async def list_room(
    store: Store, code: str, listing: Listing | None, opened_at: int, lease_ms: int
) -> None:
    """Only a node with people in the room renews the lease, so an empty room drops out."""
    if listing is None:
        await store.lobby.put(code, None, 0, 0)
        return
    joinable = any(
        seat.offered or (seat.kind == "open" and not seat.player) for seat in listing.seats
    )
    await store.lobby.put(code, _encode(listing), opened_at + joinable * _JOINABLE, lease_ms)


class Lobby:
    """The store is polled for each page that is followed, whatever the number of followers."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen: dict[Watcher, notices.Listings] = {}
        self._polling = False

    async def follow(self, watcher: Watcher, page: int) -> notices.Listings:
        self._seen[watcher] = listings = await self._read(page)
        if not self._polling:
            self._polling = True
            self._context.spawn(self._poll())
        return listings

    def unfollow(self, watcher: Watcher) -> None:
        self._seen.pop(watcher, None)

    async def _read(self, page: int) -> notices.Listings:
        stored, total = await self._context.store.lobby.page(page * LOBBY_PAGE, LOBBY_PAGE)
        rooms = []
        for data in stored:
            with suppress(msgspec.DecodeError):
                rooms.append(_decode(data))
        return notices.Listings(page, tuple(rooms), -(-total // LOBBY_PAGE))

    async def _poll(self) -> None:
        try:
            while self._seen:
                await asyncio.sleep(_POLL_SECONDS)
                pages = {listings.page for listings in self._seen.values()}
                with suppress(Unavailable, Unreadable):
                    self._send_changes(await asyncio.gather(*map(self._read, pages)))
        finally:
            self._polling = False

    def _send_changes(self, pages: list[notices.Listings]) -> None:
        outgoing_by_page = {listings.page: (listings, Outgoing(listings)) for listings in pages}
        for watcher, seen in self._seen.items():
            listings, outgoing = outgoing_by_page.get(seen.page, (seen, None))
            if outgoing and listings != seen:
                self._seen[watcher] = listings
                watcher.send(outgoing, urgent=False)
