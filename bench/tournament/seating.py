"""How long a round takes, from the organiser's request until everybody's game has started."""

import asyncio
import gc
import itertools
import time
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import median
from typing import NamedTuple

import msgspec

from bench.load import games
from bench.load.report import Row
from bench.load.tables import for_each, wait_for_a_cpu
from bench.tournament.servers import Servers
from bench.tournament.tab import Tab
from hopstar_protocol.errors import Refusal
from hopstar_protocol.tournaments import TournamentCreateOk, TournamentOk

_ROUND_SECONDS = 120
_RESIGNING_SECONDS = 2.0
_LOOK_SECONDS = 0.5


class _Seat(NamedTuple):
    room: str
    called_at: float
    started_at: float


async def measure(servers: Servers, players: int, size: int, rounds: int, seed: int) -> Row:
    urls = [node.ws_url for node in servers.rig.nodes]
    for url in servers.rig.urls:
        await wait_for_a_cpu(url, "normal")
    tabs = await for_each(itertools.islice(itertools.cycle(urls), 1 + players), Tab.open)
    async with asyncio.TaskGroup() as tasks:
        listening = [tasks.create_task(tab.listen()) for tab in tabs]
        rows = await _hold(servers, tabs, size, rounds, Random(seed))
        for task in listening:
            task.cancel()
    return {
        "worst round, last seated, ms": max(row["last seated, ms"] for row in rows),
        **{f"median round, {name}": median(row[name] for row in rows) for name in rows[0]},
    }


async def _hold(
    servers: Servers, tabs: Sequence[Tab], size: int, rounds: int, chance: Random
) -> list[Row]:
    organiser, *players = tabs
    await for_each(enumerate(tabs), lambda one: one[1].ask("hello", name=f"ともだち{one[0]}"))
    terms = {"system": "swiss", "table_size": size, "rounds": rounds, "auto_rounds": False}
    made = await organiser.ask("tournament_create", game=games.GAME, **terms)
    code = msgspec.json.decode(made, type=TournamentCreateOk).tournament
    await for_each(tabs, lambda tab: tab.ask("tournament", tournament=code, follow=True))
    await for_each(players, lambda tab: tab.ask("tournament_join", tournament=code))
    rows = []
    for round in range(1, rounds + 1):
        async with asyncio.timeout(_ROUND_SECONDS):
            seats, row = await _seat(servers, tabs, code, round)
            rows.append(row)
            if round < rounds:
                pairs = zip(players, seats, strict=True)
                await asyncio.gather(
                    *(_finish(tab, seat.room, code, chance.random()) for tab, seat in pairs)
                )
                await _until_results_are_in(organiser, code)
    return rows


async def _until_results_are_in(organiser: Tab, code: str) -> None:
    while True:
        page = await organiser.ask("tournament", tournament=code)
        if msgspec.json.decode(page, type=TournamentOk).waiting_for:
            return
        await asyncio.sleep(_LOOK_SECONDS)


async def _seat(
    servers: Servers, tabs: Sequence[Tab], code: str, round: int
) -> tuple[list[_Seat], Row]:
    organiser, *players = tabs
    gc.collect()
    before, read = servers.cpu_seconds(), sum(tab.bytes_read for tab in players)
    asked_at = time.time()
    seats, _ = await asyncio.gather(
        asyncio.gather(*map(_sit_down, players)),
        organiser.ask("tournament_start", tournament=code, round=round),
    )
    used = {name: seconds - before[name] for name, seconds in servers.cpu_seconds().items()}
    return seats, {
        "first called, ms": 1000 * (min(seat.called_at for seat in seats) - asked_at),
        "half seated, ms": 1000 * (median(seat.started_at for seat in seats) - asked_at),
        "last seated, ms": 1000 * (max(seat.started_at for seat in seats) - asked_at),
        "MB to players": (sum(tab.bytes_read for tab in players) - read) / 1e6,
        **{f"CPU of {name}, ms": 1000 * seconds for name, seconds in used.items()},
    }


async def _sit_down(tab: Tab) -> _Seat:
    room, called_at = await tab.calls.get()
    await asyncio.gather(tab.ask("tournament_unfollow"), tab.ask("watch", room=room))
    await tab.ask("join", room=room)
    return _Seat(room, called_at, await tab.starts.get())


async def _finish(tab: Tab, room: str, code: str, luck: float) -> None:
    """Resign unless the others do first, and go back to the standings."""
    await asyncio.sleep(luck * _RESIGNING_SECONDS)
    with suppress(Refusal):
        await tab.ask("resign", room=room)
    await tab.ends.get()
    await tab.ask("unwatch", room=room)
    await tab.ask("tournament", tournament=code, follow=True)
