"""Telling a room's watchers, the other nodes and the lobby who is in it."""

import asyncio
from collections.abc import Callable

from hopstar_protocol import notices
from hopstar_server.node import lobby
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.log import RoomLog
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.room import views
from hopstar_server.room.environment import Environment

LEASE_MS = 12_000
"""How long other nodes trust this node's report. A sweep renews it, and two may be missed."""

_BATCH_SECONDS = 0.05
_BATCH_SECONDS_A_WATCHER = 0.001


class PresenceReporter:
    def __init__(
        self,
        context: Context,
        log: RoomLog,
        audience: Audience,
        env: Callable[[], Environment],
        on_refreshed: Callable[[], None],
    ) -> None:
        self._context = context
        self._log = log
        self._audience = audience
        self._env = env
        self._on_refreshed = on_refreshed
        self._last_sent: notices.Presence | None = None
        self._newcomers: set[Watcher] = set()
        self._listed = False
        self.pending = False

    def add_newcomer(self, watcher: Watcher) -> None:
        """A new watcher gets the presence with the next report, which includes other nodes'."""
        self._newcomers.add(watcher)
        self.report_soon()

    def report_soon(self) -> None:
        """Batch changes that come close together, as when a crowd arrives."""
        if not self.pending:
            self.pending = True
            self._context.spawn(self._report_later())

    async def report(self) -> None:
        await self.refresh()
        await self._update_listing()

    async def refresh(self) -> None:
        """Exchange reports with the other nodes, and send any change to the watchers."""
        store, audience = self._context.store, self._audience
        try:
            others = await store.presence.report(self._log.code, audience.report(), LEASE_MS)
            audience.set_remote(others, store.now())
            self._on_refreshed()
        finally:
            self._broadcast()

    def _broadcast(self) -> None:
        room, audience = self._log.room, self._audience
        newcomers, self._newcomers = self._newcomers, set()
        if room is None:
            return
        presence = views.presence(self._log.code, room, self._env(), audience.watching)
        if presence != self._last_sent:
            self._last_sent = presence
            audience.broadcast(presence)
        elif newcomers:
            outgoing = Outgoing(presence)
            for watcher in newcomers & audience.watchers.keys():
                watcher.send(outgoing, urgent=False)

    async def _report_later(self) -> None:
        crowd = len(self._audience.watchers) * _BATCH_SECONDS_A_WATCHER
        await asyncio.sleep(_BATCH_SECONDS + min(crowd, 1))
        self.pending = False
        await self.report()

    async def _update_listing(self) -> None:
        code, room, audience = self._log.code, self._log.room, self._audience
        if not audience.watchers and audience.on_other_nodes:
            return
        listing = (
            views.listing(code, room, audience.watching) if room and audience.watchers else None
        )
        if listing or self._listed:
            opened_at = room.opened_at if room else 0
            await lobby.list_room(self._context.store, code, listing, opened_at, LEASE_MS)
            self._listed = listing is not None
