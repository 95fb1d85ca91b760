"""The CPU time of a move in all of the server's processes, with the archive and without in turn."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median

from bench.archive.ratios import ratio_figures
from bench.archive.rig import Rig
from bench.load import games
from bench.load.report import Figures
from bench.load.tables import Table, for_each

# A few hundred moves a second. Games start and end apart, so the archive's batches are small.
START_GAP_SECONDS = 0.2
MOVE_GAP_SECONDS = 0.02
# Longer than the archive waits between batches, so that it follows every move by itself.
_SLOW_MOVE_GAP_SECONDS = 1.2
_SLOW_MOVES = 4
_DIFFERENT_GAMES = 8
_CATCH_UP_SECONDS = 60

Spent = dict[str, float]
"""The microseconds of a move, in each kind of process."""


async def measure(bare: Rig, archiving: Rig, count: int, rounds: int, seed: int) -> Figures:
    """Each round has `count` games on each side, or three times as many flat out."""
    scripts = [games.ordinary(seed + number % _DIFFERENT_GAMES) for number in range(3 * count)]
    cases: dict[str, Callable[[Rig], Awaitable[Spent]]] = {
        "paced": partial(_whole_games, scripts[:count], archiving, True),
        "flat out": partial(_whole_games, scripts, archiving, False),
        "slow games": partial(_slow_moves, scripts, archiving),
    }
    for rig in bare, archiving:
        await _whole_games(scripts[:1], archiving, False, rig)
    figures = {}
    for case, play in cases.items():
        spent = []
        for number in range(rounds):
            order = (bare, archiving) if number % 2 else (archiving, bare)
            sides = {rig is archiving: await play(rig) for rig in order}
            spent.append((sides[False], sides[True]))
        totals = [(sum(without.values()), sum(with_it.values())) for without, with_it in spent]
        figures[case] = ratio_figures("without, µs", "with, µs", totals) | {
            f"extra in {part}, µs": median(b[part] - a.get(part, 0) for a, b in spent)
            for part in spent[0][1]
        }
    return figures


async def play_games(url: str, scripts: Sequence[games.Script], paced: bool) -> dict[str, int]:
    """Play each to its end, on sockets of its own. Gives the length of each room's log."""

    async def play(number: int) -> tuple[str, int]:
        await asyncio.sleep(paced * number * START_GAP_SECONDS)
        table = Table([url], scripts[number])
        try:
            await table.open()
            for _ in scripts[number]:
                await table.move()
                await asyncio.sleep(paced * MOVE_GAP_SECONDS)
            room = table.rooms[0]
            await room.wait_for(lambda: room.state.status == "ended")
            return room.code, room.state.seq
        finally:
            await table.close()

    return dict(await asyncio.gather(*map(play, range(len(scripts)))))


async def _whole_games(
    scripts: Sequence[games.Script], archiving: Rig, paced: bool, rig: Rig
) -> Spent:
    before = rig.cpu_seconds()
    played = await play_games(rig.node.url, scripts, paced)
    if rig is archiving:
        await _until_archived(rig, played)
    return _spent(rig, before, sum(map(len, scripts)))


async def _slow_moves(scripts: Sequence[games.Script], archiving: Rig, rig: Rig) -> Spent:
    """A few moves from the middle of each game, where its log has its average length."""
    tables = [Table([rig.node.url], script, pace="slow") for script in scripts]

    async def reach_the_middle(number: int) -> None:
        await tables[number].open()
        for _ in range(len(scripts[number]) // 2):
            await tables[number].move()

    async def move_slowly(number: int) -> None:
        await asyncio.sleep(_SLOW_MOVE_GAP_SECONDS * number / len(tables))
        for ply in range(_SLOW_MOVES):
            await asyncio.sleep(bool(ply) * _SLOW_MOVE_GAP_SECONDS)
            await tables[number].move()

    async def catch_up() -> None:
        if rig is archiving:
            await _until_archived(rig, {t.rooms[0].code: t.rooms[0].state.seq for t in tables})

    try:
        await for_each(range(len(tables)), reach_the_middle)
        await catch_up()
        before = rig.cpu_seconds()
        await asyncio.gather(*map(move_slowly, range(len(tables))))
        await catch_up()
        return _spent(rig, before, _SLOW_MOVES * len(tables))
    finally:
        await for_each(tables, Table.close)


async def _until_archived(rig: Rig, lengths: dict[str, int]) -> None:
    """It reads the table, as asking the node would add to the node's work."""
    query = f"SELECT room, seq FROM games WHERE room IN ({', '.join(map(repr, lengths))})"
    with rig.site.connect() as db:
        async with asyncio.timeout(_CATCH_UP_SECONDS):
            while dict(db.execute(query).fetchall()) != lengths:
                await asyncio.sleep(0.2)


def _spent(rig: Rig, before: dict[str, float], moves: int) -> Spent:
    return {part: (used - before[part]) * 1e6 / moves for part, used in rig.cpu_seconds().items()}
