"""Doing whatever a tournament has due.

A round is stored before any of its rooms is opened, and shown only after all of them are. So
whichever node comes next can tell from the record what is left to do.
"""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import tournament_rows
from hopstar_server.archive.client import Archive
from hopstar_server.archive.tournament_rows import Entrant, Obstacles, Record
from hopstar_server.node.archiving import aliases
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.live_room import Hold
from hopstar_server.node.tournaments import plan, rounds
from hopstar_server.node.tournaments.pages import Pages
from hopstar_server.node.tournaments.tables import Tables

# It only saves work: a step that two nodes take together has its effect once.
_LEASE_MS = 3000
_IDLE_SECONDS = 3.0
_VISIT_MS, _PAUSED_VISIT_MS, _LEAVER_VISIT_MS = 15_000, 600_000, 2000


class Director:
    def __init__(
        self,
        context: Context,
        hold: Callable[[str], Hold],
        attendance: Attendance,
        follower: Follower,
    ) -> None:
        self.pages = Pages(context, attendance)
        self.tables = Tables(hold)
        self._context = context
        self._attendance = attendance
        self._follower = follower
        self._woken = asyncio.Event()
        self._due_at: int | None = None
        self._queued: set[str] = set()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def wake(self) -> None:
        self._woken.set()

    async def wait(self) -> None:
        """Until something is due. Other nodes bring that forward too, so never for long."""
        due_at, self._due_at = self._due_at, None
        left = _IDLE_SECONDS if due_at is None else (due_at - self._context.store.now()) / 1000
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), min(left, _IDLE_SECONDS))
        self._woken.clear()

    async def work_off(self) -> None:
        archive, store = await self._context.pairing.open(), self._context.store
        while (due_at := await archive.rounds.next_due_at()) is not None and due_at <= store.now():
            for code in await archive.rounds.take_due(store.now(), store.now() + _LEASE_MS):
                if code not in self._queued:
                    self._queued.add(code)
                    self._context.spawn(self._advance_if_possible(code))
        self._due_at = due_at

    async def advance(self, code: str) -> None:
        """Take each step that is due, and note when the next will be."""
        async with self._turn(code):
            await self._advance(await self._context.pairing.open(), code)

    async def start(self, code: str, round: int) -> None:
        """Begin this round now, unless it has begun. Its tables are open on return."""
        archive = await self._context.pairing.open()
        async with self._turn(code):
            while (record := await self._read(code)).paired < round:
                _require_next(record, round)
                ready, obstacles = await self._available(archive, record)
                # An arena seats people as they come.
                if len(record.active() if record.is_arena else ready) < plan.fewest(record):
                    message = f"A round needs {plan.fewest(record)} players who are here."
                    raise Refusal("not_allowed", message, "too_few_players")
                await self._pair(archive, record, ready, obstacles)
            await self._advance(archive, code)

    async def _advance_if_possible(self, code: str) -> None:
        async with self._turn(code):
            self._queued.remove(code)
            # After an outage the lease runs out, and it is due again.
            with suppress(Refusal):
                await self._advance(await self._context.pairing.open(), code)

    def _turn(self, code: str) -> asyncio.Lock:
        return self._turns.setdefault(code, asyncio.Lock())

    async def _advance(self, archive: Archive, code: str) -> None:
        while (record := await self._read(code)).status != "ended":
            if due_at := await self._step(archive, record):
                await archive.rounds.settle(code, record.version, due_at)
                break
        # Whoever saved a result has left it to the director to tell its players.
        await aliases.publish(self._context, archive)
        self.wake()

    async def _step(self, archive: Archive, record: Record) -> int | None:
        """Take one step, or give the time until which there is none."""
        code, now, playing = record.tournament, self._context.store.now(), record.in_play()
        if record.round < record.paired:
            await self.tables.open(record, now)
            await archive.rounds.call(code, record.paired, now)
            await aliases.publish(self._context, archive)
            return None
        if playing and now >= record.visit_at:
            await self._visit(archive, record)
            return None
        ready: list[Entrant] = []
        obstacles = Obstacles(set(), [])
        if record.ends_at or plan.is_between_rounds(record):
            ready, obstacles = await self._available(archive, record)
        step = plan.next_step(record, ready, now)
        match step.action:
            case "pair" if await self._pair(archive, record, ready, obstacles):
                pass
            case "wait_for_players":
                await archive.rounds.wait(code, record.version, "players", now)
            case "wait_for_organiser":
                await archive.rounds.wait(code, record.version, "organiser", now)
            case "close":
                await archive.rounds.close(code, record.version, now)
            case "end":
                await archive.rounds.end(code, record.version, now)
            case _:
                return min(step.at, record.visit_at) if playing else step.at
        return None

    async def _read(self, code: str) -> Record:
        return (await self.pages.get(code)).record

    async def _available(self, archive: Archive, record: Record) -> tuple[list[Entrant], Obstacles]:
        here, obstacles = await asyncio.gather(
            self._attendance.here(record.club or record.tournament),
            archive.rounds.obstacles(record.tournament, self._context.store.now()),
        )
        return plan.available(record, here, obstacles.barred), obstacles

    async def _pair(
        self, archive: Archive, record: Record, ready: Collection[Entrant], obstacles: Obstacles
    ) -> bool:
        """False if an arena that has begun had rather wait for more to be free."""
        now = self._context.store.now()
        seated = plan.free(record, ready, now) if record.is_arena else ready
        new = await archive.compute(partial(rounds.pair, record, seated, obstacles.apart, now))
        if record.paired and not new.pairings:
            return False
        await archive.rounds.store(record.tournament, new, self._context.store.now())
        return True

    async def _visit(self, archive: Archive, record: Record) -> None:
        found, now = await self.tables.visit(record), self._context.store.now()
        if ended := [room for room in found if found[room] == "ended"]:
            await self._follower.follow(ended)
        if lost := [room for room in found if found[room] == "lost"]:
            await archive.tournament_results.draw_lost(lost, now)
        wait_ms = _LEAVER_VISIT_MS if "has_leaver" in found.values() else _VISIT_MS
        next_at = now + (_PAUSED_VISIT_MS if record.paused else wait_ms)
        await archive.rounds.note_visit(record.tournament, record.orders, next_at, now)


def _require_next(record: Record, round: int) -> None:
    if record.status == "ended" or record.closing:
        raise tournament_rows.ended()
    if round > record.paired + 1:
        raise Refusal("stale", f"The next round is {record.paired + 1}, not {round}.")
    if record.paused:
        raise Refusal("not_allowed", "The tournament is paused.", "paused")
    if record.paired and not plan.is_between_rounds(record):
        raise Refusal("not_allowed", "The round in play has not ended.", "round_in_play")
