"""The time of a page of one's games, on a small archive and a large one in turn."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

from bench.archive.ratios import ratio_figures
from bench.load.report import Figures
from hopstar_client.client import Client

_UNFINISHED_GAMES = 3
_ASKS = 20


async def measure(
    urls: Sequence[str], regulars: Sequence[str], bot: str, friend: str, rounds: int
) -> Figures:
    """`urls` has the small archive's node first. `regulars` and `bot` are tokens."""
    async with AsyncExitStack() as stack:

        async def arrive(token: str) -> list[Client]:
            clients = [await stack.enter_async_context(Client(url, token=token)) for url in urls]
            for client in clients:
                await _start_games(client)
            return clients

        people, bots = [await arrive(token) for token in regulars], [await arrive(bot)]
        cases: dict[str, tuple[list[list[Client]], dict[str, Any]]] = {
            "plain": (people, {}),
            "game and result": (people, {"game": "diamond", "result": "win"}),
            "opponent": (people, {"opponent": friend}),
            "current": (people, {"current": True}),
            "bot: plain": (bots, {}),
            "bot: current": (bots, {"current": True}),
            "bot: no match": (bots, {"opponent": friend}),
        }
        for case in "plain", "game and result", "opponent", "current":
            for client in people[0]:
                if not await anext(client.games(**cases[case][1]), None):
                    raise RuntimeError(
                        f"The page {case!r} is empty, so its time would say nothing."
                    )
        return {case: await _compare(*asked, rounds) for case, asked in cases.items()}


async def _start_games(client: Client) -> None:
    """These are real, as a page checks each unfinished game against its log."""
    for _ in range(_UNFINISHED_GAMES):
        room = await client.create("diamond", ["me", "open"], pace="slow")
        await room.unwatch()


async def _compare(
    players: Sequence[Sequence[Client]], wanted: dict[str, Any], rounds: int
) -> dict[str, float]:
    medians = []
    for _ in range(1 + rounds):
        times = defaultdict(list)
        for number in range(_ASKS):
            for side in (0, 1) if number % 2 else (1, 0):
                times[side].append(await _page_ms(players[number % len(players)][side], wanted))
        medians.append((median(times[0]), median(times[1])))
    # The first round only warms up.
    return ratio_figures("small, ms", "large, ms", medians[1:])


async def _page_ms(client: Client, wanted: dict[str, Any]) -> float:
    began = time.perf_counter()
    await anext(client.games(**wanted), None)
    return (time.perf_counter() - began) * 1000
