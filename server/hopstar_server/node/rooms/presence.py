"""Telling a room's watchers, the other nodes and the lobby who is in it."""

import asyncio
from collections.abc import Callable, Sequence

from hopstar_protocol import notices
from hopstar_protocol.values import Listing
from hopstar_server.node import lobby
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.log import RoomLog
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.room import views
from hopstar_server.room.environment import Environment
from hopstar_server.store.contract import LEASE_MS, Glance, Unavailable

_RELIST_MS = 30_000
"""A sweep sees only that there is a listing, which a failover may have left out of date."""
_WITHDRAWAL_MS = 4000
"""A failover may lose a withdrawal, so the room stays open to see that it has held."""
_BATCH_SECONDS = 0.05
_BATCH_SECONDS_A_WATCHER = 0.001


class PresenceReporter:
    def __init__(
        self,
        context: Context,
        log: RoomLog,
        audience: Audience,
        env: Callable[[], Environment],
    ) -> None:
        self._context = context
        self._log = log
        self._audience = audience
        self._env = env
        self.on_refreshed: Callable[[], None] | None = None
        self._last_sent: notices.Presence | None = None
        self._newcomers: set[Watcher] = set()
        self._own: bytes | None = None
        self._others: Sequence[bytes] = ()
        self._doubt_until = 0
        """Until then, a report that has failed or was withdrawn may yet turn up."""
        self.listed: Listing | None = None
        self._listed_at = 0
        self.pending = False
        self.is_reported = False
        """Whether the store may have a report from this node. The room stays open until not."""

    def add_newcomer(self, watcher: Watcher) -> None:
        """A new watcher gets the presence with the next report, which includes other nodes'."""
        self._newcomers.add(watcher)
        self.report_soon()

    def report_soon(self) -> None:
        """Batch changes that come close together, as when a crowd arrives."""
        if not self.pending:
            self.pending = True
            self._context.spawn(self._report_later())

    def check(self, glance: Glance) -> bool:
        """Whether the store has what this node thinks that it has."""
        if glance.own != self._own or list(glance.others) != list(self._others):
            return False
        now = self._context.store.now()
        if self._own is None and now >= self._doubt_until:
            self.is_reported = False
        if now >= self._listed_at + _RELIST_MS and self._listing():
            self.listed = None
        if self._audience.away:
            self._broadcast()
        return self._listing() == self.listed

    async def report(self) -> None:
        await self.refresh()
        await self._update_listing()

    async def refresh(self) -> None:
        """Exchange reports with the other nodes, and send any change to the watchers."""
        store, audience = self._context.store, self._audience
        before, self._own = self._own, audience.report()
        if before and not self._own:
            self._doubt_until = max(self._doubt_until, store.now() + _WITHDRAWAL_MS)
        self.is_reported |= self._own is not None
        try:
            self._others = await store.presence.report(self._log.code, self._own)
            audience.set_remote(self._others, store.now())
            if self.on_refreshed:
                self.on_refreshed()
        except Unavailable:
            self._doubt_until = store.now() + LEASE_MS
            raise
        finally:
            self._broadcast()

    def _broadcast(self) -> None:
        room, audience = self._log.room, self._audience
        newcomers, self._newcomers = self._newcomers, set()
        if room is None:
            return
        watching, spread = audience.watching, audience.on_other_nodes
        presence = views.presence(self._log.code, room, self._env(), watching, spread)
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
        if not self._audience.watchers and self._audience.on_other_nodes:
            self.listed = None
        elif (listing := self._listing()) != self.listed:
            opened_at = self._log.room.opened_at if self._log.room else 0
            await lobby.list_room(self._context.store, self._log.code, listing, opened_at)
            self.listed, self._listed_at = listing, self._context.store.now()

    def _listing(self) -> Listing | None:
        room, audience = self._log.room, self._audience
        if room and room.settings.public and audience.watchers:
            return views.listing(self._log.code, room, audience.watching)
        return None
