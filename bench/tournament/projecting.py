"""The projector's page in Chromium, following tables of three that all keep moving."""

import asyncio
import itertools
import os
import shutil
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from playwright.async_api import Page, async_playwright, expect

from bench.load import games
from bench.load.driving import percentile_ms
from bench.load.report import Row
from bench.load.tables import for_each, wait_for_a_cpu
from bench.tournament.servers import Servers
from hopstar_client.client import Client
from hopstar_client.room import Room
from tests.client.web.conftest import FLAGS, NAMES

_RECORDER = Path(__file__).with_name("recorder.js")
_FRAME_MS = 1000 / 60
_PATIENCE_SECONDS = 60
_CATCH_UP_SECONDS = 30
_LOOK_SECONDS = 0.5
_MAIN_THREAD = {
    "main thread": "TaskDuration",
    "scripts": "ScriptDuration",
    "styles": "RecalcStyleDuration",
    "layout": "LayoutDuration",
}

Notes = dict[str, Any]
"""As `recorder.js` makes them."""


class Move(NamedTuple):
    path: Sequence[str]
    ok_at: float


async def measure(
    servers: Servers, boards: int, moves: int, pace: float, seed: int, screenshot: Path | None
) -> Row:
    (url,) = servers.rig.urls
    scripts = [games.ordinary(seed + number)[:moves] for number in range(boards)]
    await wait_for_a_cpu(url, "normal")
    async with _seated(url, boards) as (code, tables), _projector(url, code, boards) as page:
        notes = await page.evaluate_handle(_RECORDER.read_text(encoding="utf-8"))
        async with _cpu_shares(page) as shares:
            paces = (Random(f"{seed} {number}") for number in itertools.count())
            made = await asyncio.gather(*map(_play, tables, scripts, paces, [pace] * boards))
        by_room = {rooms[0].code: played for rooms, played in zip(tables, made, strict=True)}

        with suppress(TimeoutError):
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                while boards_behind(by_room, await notes.json_value()):
                    await asyncio.sleep(_LOOK_SECONDS)
        seen: Notes = await notes.json_value()
        if screenshot:
            await page.screenshot(path=screenshot)
    counts = {"boards left behind": boards_behind(by_room, seen), "moves": sum(map(len, made))}
    return {**counts, **_lags(by_room, seen), **_smoothness(seen), **shares}


@asynccontextmanager
async def _seated(url: str, boards: int) -> AsyncIterator[tuple[str, list[list[Room]]]]:
    """A tournament's code, and each table's room as its players have it, in seat order."""
    async with AsyncExitStack() as stack:
        names = (f"ともだち{number}" for number in range(1 + games.PLAYERS * boards))
        clients = (Client(url, name=name, heartbeat=_PATIENCE_SECONDS) for name in names)
        organiser, *players = await for_each(clients, stack.enter_async_context)
        tournament = await organiser.create_tournament(games.GAME, "swiss", games.PLAYERS)
        await for_each(players, lambda player: player.tournament(tournament.code).join())
        await tournament.start()
        by_id = {player.player: player for player in players}
        yield (
            tournament.code,
            [
                [await by_id[player or ""].join(table.room) for player in table.players]
                for table in (await tournament.read()).tables
            ],
        )


@asynccontextmanager
async def _projector(url: str, code: str, boards: int) -> AsyncIterator[Page]:
    path = os.environ.get("HOPSTAR_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        page = await browser.new_page(viewport={"width": 1920, "height": 1080}, locale="ja-JP")
        await page.goto(f"{url}/#/projector/{code}")
        drawn = page.locator(".wall svg.diamond")
        await expect(drawn).to_have_count(boards, timeout=_PATIENCE_SECONDS * 1000)
        yield page
        await browser.close()


@asynccontextmanager
async def _cpu_shares(page: Page) -> AsyncIterator[Row]:
    """It is filled on leaving, with the percentages of one core that Chromium used meanwhile."""
    assert page.context.browser
    tab = await page.context.new_cdp_session(page)
    browser = await page.context.browser.new_browser_cdp_session()
    await tab.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def read() -> Row:
        metrics = (await tab.send("Performance.getMetrics"))["metrics"]
        seconds = {metric["name"]: metric["value"] for metric in metrics}
        processes = (await browser.send("SystemInfo.getProcessInfo"))["processInfo"]
        return {
            "Chromium": sum(process["cpuTime"] for process in processes),
            **{part: seconds[name] for part, name in _MAIN_THREAD.items()},
        }

    shares, before, began = Row(), await read(), time.monotonic()
    yield shares
    for part, seconds in (await read()).items():
        shares[f"CPU of {part}, %"] = 100 * (seconds - before[part]) / (time.monotonic() - began)


async def _play(
    rooms: Sequence[Room], script: games.Script, chance: Random, pace: float
) -> list[Move]:
    made = []
    for seat, move in script:
        await asyncio.sleep(pace * chance.uniform(0.5, 1.5))
        room = rooms[seat]
        await room.wait_for(lambda: room.my_turn)  # noqa: B023
        await room.move(move)
        made.append(Move(room.state.last.path or (), time.time()))
    return made


def _lags(made: dict[str, list[Move]], notes: Notes) -> Row:
    lags = [lag for room, moves in made.items() for lag in shown(room, moves, notes)]
    row: Row = {"moves shown": len(lags)}
    for name, seconds in zip(("sets off", "has landed"), zip(*lags, strict=True), strict=False):
        for rank, percent in ("p50", 50), ("p99", 99), ("worst", 100):
            row[f"ok until the piece {name}, {rank} ms"] = percentile_ms(seconds, percent)
    return row


def shown(room: str, moves: Sequence[Move], notes: Notes) -> Iterator[tuple[float, float]]:
    """For each move whose position was drawn: the seconds until it set off, and until it landed."""
    drawn = [change for change in notes["drawn"] if change["room"] == room]
    for (_, ok_at), pieces in zip(moves, _positions(room, moves, notes), strict=True):
        index = next((n for n, change in enumerate(drawn) if change["pieces"] == pieces), None)
        if index is not None:
            was_animated = index > 0 and not drawn[index - 1]["pieces"]
            set_off, landed = drawn[index - was_animated], drawn[index]
            yield set_off["at"] / 1000 - ok_at, landed["at"] / 1000 - ok_at
            del drawn[: index + 1]


def boards_behind(made: dict[str, list[Move]], notes: Notes) -> int:
    """How many do not show their last move. A board that lags far skips some on its way there."""
    latest = {change["room"]: change["pieces"] for change in notes["drawn"]}
    return sum(latest.get(room) != _positions(room, made[room], notes)[-1] for room in made)


def _positions(room: str, moves: Sequence[Move], notes: Notes) -> list[dict[str, str]]:
    """The pieces after each move."""
    pieces, positions = dict(notes["first"][room]), []
    for move in moves:
        start, *_, end = move.path
        mover, displaced = pieces.pop(start), pieces.get(end)
        pieces |= {end: mover, **({start: displaced} if displaced else {})}
        positions.append(dict(pieces))
    return positions


def _smoothness(notes: Notes) -> Row:
    gaps = [later - earlier for earlier, later in itertools.pairwise(notes["frames"])]
    due = sum(max(1, round(gap / _FRAME_MS)) for gap in gaps)
    return {
        "frames a second": 1000 * len(gaps) / sum(gaps),
        "frames dropped, %": 100 * (1 - len(gaps) / due),
        "longest frame, ms": max(gaps),
        "tasks over 50 ms": len(notes["longTasks"]),
    }
