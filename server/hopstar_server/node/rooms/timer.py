"""Acting on a watched room's deadlines, a CPU's turn among them."""

import asyncio
from collections.abc import Awaitable, Callable

from hopstar_protocol.errors import Refusal
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.log import RoomLog
from hopstar_server.node.rooms.surroundings import Surroundings
from hopstar_server.node.workers.replaying import replay
from hopstar_server.room import deadlines, events
from hopstar_server.room.environment import Environment
from hopstar_server.room.moves import MoveList
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unavailable, Unreadable

_RETRY_SECONDS = 0.25
_CLAIM_MS = 1000


class RoomTimer:
    """One timer, set to the room's next deadline after each change.

    When it fires, the room's state decides afresh what is due, so an outdated timer does nothing.
    """

    def __init__(
        self,
        context: Context,
        log: RoomLog,
        audience: Audience,
        surroundings: Surroundings,
        refresh_presence: Callable[[], Awaitable[None]],
    ) -> None:
        self._context = context
        self._log = log
        self._audience = audience
        self._surroundings = surroundings
        self._refresh_presence = refresh_presence
        self._handle: asyncio.TimerHandle | None = None
        self._acting = False
        self._thinking_about: MoveList | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._chosen: str | None = None

    def reschedule(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
        room, audience = self._log.room, self._audience
        if (
            room is None
            or deadlines.waits_for_a_person(room, audience.away)
            or not (audience.watchers or self._surroundings.acts_unwatched)
            or self._context.draining
        ):
            if self._thinking_about:
                self._think_about(None)
            return
        env = self._surroundings.env()
        turn = deadlines.cpu_turn(room, env)
        due_to_think = turn and turn.think_at <= env.now
        self._think_about(room if due_to_think else None, turn.level if turn else "")
        later = [turn.think_at] if turn else []
        if env.away:
            later += deadlines.cover_times(room, env)
        times = [time for time in later if time > env.now]
        if turn and self._chosen is not None:
            times.append(turn.move_at)
        if deadline := deadlines.next_deadline(room, env):
            times.append(deadline.at)
        if times and not self._acting:
            delay = max(0, min(times) - env.now) / 1000
            self._handle = asyncio.get_running_loop().call_later(delay, self._fire)

    def _fire(self) -> None:
        self._acting = True
        self._context.spawn(self._act())

    async def _act(self) -> None:
        acted = False
        try:
            if self._audience.away:
                # The append fails if the log has changed, but not if an absent player is back.
                await self._refresh_presence()
            await self._log.commit(self._play_chosen)
            acted = True
        except Refusal as refusal:
            if refusal.code == "illegal_move":
                self._think_about(None)
                raise
        finally:
            if not acted:
                await asyncio.sleep(_RETRY_SECONDS)
            self._acting = False
            self.reschedule()

    def _play_chosen(self, room: Room, env: Environment) -> list[events.Event]:
        if self._thinking_about is None or self._chosen is None:
            return []
        return deadlines.cpu_move(room, self._thinking_about, self._chosen, env)

    def _think_about(self, room: Room | None, level: str = "") -> None:
        moves = room.moves if room else None
        if moves is self._thinking_about:
            return
        if self._thinking:
            self._thinking.cancel()
        self._thinking_about, self._chosen = moves, None
        self._thinking = self._context.spawn(self._think(room, level)) if room else None

    async def _think(self, room: Room, level: str) -> None:
        while self._audience.on_other_nodes and not await self._claim(room):
            paced = room.turn_since + room.settings.cpu_pace_ms - self._context.store.now()
            await asyncio.sleep(_RETRY_SECONDS + max(0, paced) / 1000)
        await replay(room, self._context.jobs)
        payer = room.host or self._log.code
        self._chosen = await self._context.cpus.choose(room.game(), level, payer)
        self.reschedule()

    async def _claim(self, room: Room) -> bool:
        """Keep other nodes from thinking about the same move. If two do, only one is played."""
        name = f"cpu {self._log.code} {room.undone_seq} {room.moves.ply}"
        node = self._context.name
        try:
            return await self._context.store.claims.claim(name, node, _CLAIM_MS) == node
        except (Unavailable, Unreadable):
            return True
