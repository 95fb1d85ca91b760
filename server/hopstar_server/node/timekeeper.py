"""Acting on a watched room's deadlines, a CPU's turn among them."""

import asyncio
from collections.abc import Awaitable, Callable

from hopstar_protocol.errors import Refusal
from hopstar_server.node.audience import Audience
from hopstar_server.node.context import Context
from hopstar_server.node.replica import Replica
from hopstar_server.room import deadlines, events
from hopstar_server.room.line import Line
from hopstar_server.room.moment import Moment
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unavailable, Unreadable

_RETRY_SECONDS = 0.25
_CLAIM_MS = 1000


class Timekeeper:
    """It keeps no schedule. After each change it asks the room what is next, and it asks again
    when the time comes, so a timer that has been overtaken does nothing.
    """

    def __init__(
        self,
        context: Context,
        replica: Replica,
        audience: Audience,
        moment: Callable[[], Moment],
        call_roll: Callable[[], Awaitable[None]],
    ) -> None:
        self._context = context
        self._replica = replica
        self._audience = audience
        self._moment = moment
        self._call_roll = call_roll
        self._timer: asyncio.TimerHandle | None = None
        self._acting = False
        self._thought_about: Line | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._chosen: str | None = None

    def review(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        room, audience = self._replica.room, self._audience
        if (
            room is None
            or deadlines.waits_for_a_person(room, audience.away)
            or not audience.watchers
            or self._context.draining
        ):
            self._think_about(None)
            return
        moment = self._moment()
        turn = deadlines.cpu_turn(room, moment)
        due_to_think = turn and turn.think_at <= moment.now
        self._think_about(room if due_to_think else None, turn.level if turn else "")
        later = [turn.think_at] if turn else []
        if moment.away:
            later += deadlines.cover_times(room, moment)
        times = [time for time in later if time > moment.now]
        if turn and self._chosen is not None:
            times.append(turn.move_at)
        if deadline := deadlines.next_deadline(room, moment):
            times.append(deadline.at)
        if times and not self._acting:
            delay = max(0, min(times) - moment.now) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        self._acting = True
        self._context.spawn(self._act())

    async def _act(self) -> None:
        acted = False
        try:
            if self._audience.away:
                # The log vouches for everything but an absence, and that news may be old.
                await self._call_roll()
            await self._replica.commit(self._play_chosen)
            acted = True
        except Refusal as refusal:
            if refusal.code == "illegal_move":
                self._think_about(None)
                raise
        finally:
            if not acted:
                await asyncio.sleep(_RETRY_SECONDS)
            self._acting = False
            self.review()

    def _play_chosen(self, room: Room, moment: Moment) -> list[events.Event]:
        if self._thought_about is None or self._chosen is None:
            return []
        return deadlines.cpu_move(room, self._thought_about, self._chosen, moment)

    def _think_about(self, room: Room | None, level: str = "") -> None:
        line = room.line if room else None
        if line is self._thought_about:
            return
        if self._thinking:
            self._thinking.cancel()
        self._thought_about, self._chosen = line, None
        self._thinking = self._context.spawn(self._think(room, level)) if room else None

    async def _think(self, room: Room, level: str) -> None:
        while self._audience.on_other_nodes and not await self._claim(room):
            paced = room.turn_since + room.settings.cpu_pace_ms - self._context.store.now()
            await asyncio.sleep(_RETRY_SECONDS + max(0, paced) / 1000)
        self._chosen = await self._context.cpus.choose(room.game(), level, room.host)
        self.review()

    async def _claim(self, room: Room) -> bool:
        """Save the other nodes from thinking too. Nothing but effort rests on it."""
        name = f"cpu {self._replica.code} {room.undone_seq} {room.line.ply}"
        node = self._context.name
        try:
            return await self._context.store.claim(name, node, _CLAIM_MS) == node
        except (Unavailable, Unreadable):
            return True
