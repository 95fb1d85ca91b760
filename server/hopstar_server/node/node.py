"""The rooms that are open in this process. No node owns a room: any may open any."""

import asyncio
from collections.abc import Container
from contextlib import suppress

from hopstar_protocol.clubs import ClubChanged
from hopstar_protocol.notices import Listings
from hopstar_protocol.tournaments import TournamentChanged
from hopstar_server.node import lobby
from hopstar_server.node.archiving.service import ArchiveService
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.capacity import Capacity
from hopstar_server.node.context import Context
from hopstar_server.node.following import Following
from hopstar_server.node.rooms.live_room import Hold, LiveRoom
from hopstar_server.node.workers.analyst import Analyst
from hopstar_server.node.workers.coach import Coach
from hopstar_server.room import clocks
from hopstar_server.store.contract import Unavailable, Unreadable

SWEEP_SECONDS = 4
_ROOMS_A_SLICE = 100
_RENEW_SECONDS = 1


class Node:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.rooms: dict[str, LiveRoom] = {}
        self.capacity = Capacity(context.limits.memory_bytes, self.rooms)
        self.lobby = Following[Listings](context, poll_seconds=0.5)
        self.clubs = Following[ClubChanged](context, poll_seconds=1)
        self.tournaments = Following[TournamentChanged](context, poll_seconds=0.5)
        self.attendance = Attendance(context)
        self.coach = Coach(context)
        self.analyst = Analyst(context)
        self.archiving = ArchiveService(context, self.hold, self.attendance)

    def start(self) -> None:
        self.context.spawn(self._keep_sweeping())
        self.context.spawn(self._keep_lease())
        self.context.spawn(self.attendance.keep_checking())
        self.context.spawn(self.context.repair.repair_after_restarts())
        self.context.spawn(self.context.repair.prune_regularly())
        if self.context.pairing.archive:
            self.archiving.start()

    def hold(self, code: str) -> Hold:
        """The room of this code, whether or not it exists, for as long as a request needs it."""
        live = self.rooms.get(code) or self.rooms.setdefault(code, LiveRoom(code, self.context))
        return Hold(live, self.rooms)

    def begin_drain(self) -> list[LiveRoom]:
        """Stop acting on deadlines. Returns the rooms whose people are about to be sent away."""
        self.context.draining = True
        watched = [live for live in self.rooms.values() if live.audience.watchers]
        for live in watched:
            live.on_change()
        return watched

    async def finish_drain(self, watched: list[LiveRoom]) -> None:
        """With the connections gone, withdraw their presence and stop the running clocks."""

        async def hand_over(live: LiveRoom) -> None:
            await live.sweep()
            if (room := live.log.room) and room.clocks and not room.is_slow:
                await live.log.commit(lambda room, env: clocks.pause(room, env.now))

        await asyncio.gather(*map(hand_over, watched), return_exceptions=True)

    async def close(self) -> None:
        self.context.draining = True
        while tasks := set(self.context.tasks):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        await self.context.pairing.close()

    async def _keep_lease(self) -> None:
        while True:
            with suppress(Unavailable, Unreadable):
                await self.context.store.presence.renew()
            await asyncio.sleep(_RENEW_SECONDS)

    async def _keep_sweeping(self) -> None:
        """Visit each room once a period, some at a time, so that no move waits behind them all."""
        while True:
            codes = list(self.rooms)
            slices = len(codes) // _ROOMS_A_SLICE + 1
            for first in range(slices):
                self.context.spawn(self._sweep(codes[first::slices]))
                await asyncio.sleep(SWEEP_SECONDS / slices)

    async def _sweep(self, codes: list[str]) -> None:
        store, rooms = self.context.store, self.rooms
        swept = {code: live for code in codes if (live := rooms.get(code)) and live.needs_sweeping}
        unlisted: Container[str] = ()
        if listed := [code for code, live in swept.items() if live.is_listed]:
            with suppress(Unavailable, Unreadable):
                unlisted = await store.lobby.renew(listed, lobby.LISTING_MS)
        glances = await store.glance(list(swept)) if swept else {}
        for code, glance in glances.items():
            swept[code].check(glance, code in unlisted)
        for code in codes:
            if (live := rooms.get(code)) and live.idle:
                rooms.pop(code).close()
