"""Telling a room's watchers, the other nodes and the lobby who is in it."""

import asyncio
from collections.abc import Callable

from hopstar_protocol import notices
from hopstar_server.node import lobby
from hopstar_server.node.audience import Audience
from hopstar_server.node.context import Context
from hopstar_server.node.replica import Replica
from hopstar_server.node.watcher import Parcel, Watcher
from hopstar_server.room import views
from hopstar_server.room.moment import Moment

LEASE_MS = 12_000
"""How long the others believe this node's word. It is three sweeps."""

_GATHER_SECONDS = 0.05
_GATHER_SECONDS_A_WATCHER = 0.001


class Attendance:
    def __init__(
        self,
        context: Context,
        replica: Replica,
        audience: Audience,
        moment: Callable[[], Moment],
        on_heard: Callable[[], None],
    ) -> None:
        self._context = context
        self._replica = replica
        self._audience = audience
        self._moment = moment
        self._on_heard = on_heard
        self._told: notices.Presence | None = None
        self._newcomers: set[Watcher] = set()
        self._listed = False
        self.pending = False

    def greet(self, watcher: Watcher) -> None:
        """Other nodes may not have been asked yet, so even this waits for the next report."""
        self._newcomers.add(watcher)
        self.report_soon()

    def report_soon(self) -> None:
        """Changes that come close together, as when a crowd arrives, are told as one."""
        if not self.pending:
            self.pending = True
            self._context.spawn(self._report_later())

    async def report(self) -> None:
        await self.call_roll()
        await self._advertise()

    async def call_roll(self) -> None:
        store, audience = self._context.store, self._audience
        try:
            others = await store.attend(self._replica.code, audience.report(), LEASE_MS)
            audience.hear(others, store.now())
            self._on_heard()
        finally:
            self._tell()

    def _tell(self) -> None:
        room, audience = self._replica.room, self._audience
        newcomers, self._newcomers = self._newcomers, set()
        if room is None:
            return
        presence = views.presence(self._replica.code, room, self._moment(), audience.watching)
        if presence != self._told:
            self._told = presence
            audience.broadcast(presence)
        elif newcomers:
            parcel = Parcel(presence)
            for watcher in newcomers & audience.watchers.keys():
                watcher.send(parcel, urgent=False)

    async def _report_later(self) -> None:
        crowd = len(self._audience.watchers) * _GATHER_SECONDS_A_WATCHER
        await asyncio.sleep(_GATHER_SECONDS + min(crowd, 1))
        self.pending = False
        await self.report()

    async def _advertise(self) -> None:
        code, room, audience = self._replica.code, self._replica.room, self._audience
        if not audience.watchers and audience.on_other_nodes:
            return
        listing = (
            views.listing(code, room, audience.watching) if room and audience.watchers else None
        )
        if listing or self._listed:
            opened_at = room.opened_at if room else 0
            await lobby.advertise(self._context.store, code, listing, opened_at, LEASE_MS)
            self._listed = listing is not None
