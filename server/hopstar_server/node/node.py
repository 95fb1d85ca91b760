"""The rooms that are open in this process. No node owns a room: any may open any."""

import asyncio

from hopstar_protocol.clubs import ClubChanged
from hopstar_protocol.notices import Listings
from hopstar_protocol.tournaments import TournamentChanged
from hopstar_server.node.archiving.service import ArchiveService
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.context import Context
from hopstar_server.node.following import Following
from hopstar_server.node.rooms.live_room import Hold, LiveRoom
from hopstar_server.node.workers.analyst import Analyst
from hopstar_server.node.workers.coach import Coach
from hopstar_server.room import clocks

SWEEP_SECONDS = 4
_SWEEP_SLICES = 80


class Node:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.rooms: dict[str, LiveRoom] = {}
        self.lobby = Following[Listings](context, poll_seconds=0.5)
        self.clubs = Following[ClubChanged](context, poll_seconds=1)
        self.tournaments = Following[TournamentChanged](context, poll_seconds=0.5)
        self.attendance = Attendance(context)
        self.coach = Coach(context)
        self.analyst = Analyst(context)
        self.archiving = ArchiveService(context, self.hold, self.attendance)

    def start(self) -> None:
        self.context.spawn(self._keep_sweeping())
        self.context.spawn(self.attendance.keep_renewing())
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

    async def _keep_sweeping(self) -> None:
        """Visit each room once a period, a few at a time, so that no move waits behind them all."""
        while True:
            codes = list(self.rooms)
            for first in range(_SWEEP_SLICES):
                await asyncio.sleep(SWEEP_SECONDS / _SWEEP_SLICES)
                for code in codes[first::_SWEEP_SLICES]:
                    self._visit(code)

    def _visit(self, code: str) -> None:
        live = self.rooms.get(code)
        if live and live.audience.watchers:
            self.context.spawn(live.sweep())
        elif live and live.idle:
            del self.rooms[code]
            # A room's parts form a cycle that waits for the collector, so free its game now.
            live.log.forget()
