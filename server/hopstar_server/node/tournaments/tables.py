"""Making a tournament's rooms agree with its record. Doing so twice changes nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from hopstar_protocol.values import ChatLine, Settings
from hopstar_server.archive.tournament_rows import ACTIVE, Pairing, Record
from hopstar_server.node.rooms.live_room import Hold
from hopstar_server.room import engine, events, opening, organising
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unreadable

Found = Literal["in_play", "has_leaver", "ended", "lost"]

_COVER_AFTER_MS = 30_000


class Tables:
    def __init__(self, hold: Callable[[str], Hold]) -> None:
        self._hold = hold

    async def open(self, record: Record, now: int) -> None:
        """The rooms of the round that has been paired and not yet called."""
        terms = record.terms
        state = engine.set_up(terms.game, terms.options)
        settings = Settings(
            public=False,
            chat=terms.chat,
            cover_after_ms=_COVER_AFTER_MS,
            clock=terms.clock,
            cpu_pace_ms=terms.cpu_pace_ms,
            club=record.club,
            tournament=record.tournament,
            paused=record.paused,
            rated=terms.rated,
        )

        async def open_one(code: str, table: Pairing) -> None:
            seated = (record.entrants[number] if number else None for number in table.seats)
            people = [Person(one.player, one.name) if one else None for one in seated]
            first = opening.for_tournament(
                state, people, terms.cpu_level, settings, now + terms.wait_ms
            )
            # A damaged room must not hold up the others. The next visit finds it lost.
            with self._hold(code) as live, suppress(Unreadable):
                await live.log.open(first)

        new = (table for table in record.in_play() if table.round > record.round)
        await asyncio.gather(*(open_one(table.room, table) for table in new if table.room))

    async def visit(self, record: Record) -> dict[str, Found]:
        """Bring the pause, the bell and any leaving to each room in play."""
        visits = {
            table.room: self._visit(table.room, record, table)
            for table in record.in_play()
            if table.room
        }
        return dict(zip(visits, await asyncio.gather(*visits.values()), strict=True))

    async def say(self, record: Record, line: ChatLine) -> None:
        async def say_in(code: str) -> None:
            with self._hold(code) as live, suppress(Unreadable):
                await live.log.catch_up()
                if live.log.room:
                    await live.add_line(line)

        await asyncio.gather(*(say_in(table.room) for table in record.in_play() if table.room))

    async def _visit(self, code: str, record: Record, table: Pairing) -> Found:
        leavers = [
            seat
            for seat, number in enumerate(table.seats)
            if number and record.entrants[number].status not in ACTIVE
        ]
        decide = partial(_follow, record.paused, table.round <= record.bell, leavers)
        with self._hold(code) as live:
            try:
                await live.log.catch_up()
                if live.log.room is None:
                    return "lost"
                if decide(live.log.room, live.env()):
                    await live.read_presence()
                    await live.log.commit(decide)
            except Unreadable:
                return "lost"
            status = live.log.require_room().status
        if status == "ended":
            return "ended"
        return "has_leaver" if leavers and status == "waiting" else "in_play"


def _follow(
    paused: bool, bell: bool, leavers: list[int], room: Room, env: Environment
) -> list[events.Event]:
    if room.ended:
        return []
    if bell:
        return organising.stop(room, "adjudicated", env)
    if paused or room.settings.paused:
        return organising.set_paused(room, paused, env.now)
    if room.status == "waiting":
        # The others keep all their time to come.
        missing = {number for number, seat in enumerate(room.seats) if seat.kind == "open"}
        return organising.begin_without_no_shows(room, env) if missing <= set(leavers) else []
    playing = [seat for seat in leavers if room.last.finished[seat] is None]
    return organising.forfeit(room, playing, env) if playing else []
