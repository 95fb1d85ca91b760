"""The time until a game shows in a player's list, while other games are played."""

import asyncio
import time
from statistics import median

from bench.archive.cost import START_GAP_SECONDS, play_games
from bench.load import games
from bench.load.report import Figures
from hopstar_client.client import Client
from hopstar_protocol.values import Status

_POLL_SECONDS = 0.025
_GIVE_UP_SECONDS = 60
# Out of step with the archive's batches, so that the trials meet each part of their period.
_TRIAL_GAP_SECONDS = 0.17


async def measure(url: str, trials: int, seed: int) -> Figures:
    background = [games.ordinary(seed)] * round(trials * _TRIAL_GAP_SECONDS / START_GAP_SECONDS)
    async with asyncio.TaskGroup() as group:
        group.create_task(play_games(url, background, paced=True))
        tasks = [group.create_task(_trial(url, n * _TRIAL_GAP_SECONDS)) for n in range(trials)]
    columns = zip(*(task.result() for task in tasks), strict=True)
    return {
        case: {"median, s": median(seconds), "longest, s": max(seconds)}
        for case, seconds in zip(("new game", "ended game"), columns, strict=True)
    }


async def _trial(url: str, delay: float) -> tuple[float, float]:
    await asyncio.sleep(delay)
    async with Client(url) as host, Client(url) as guest:
        began = time.monotonic()
        room = await host.create(games.GAME, ["me", "open"])
        new = await _listed_at(host, "waiting") - began
        await guest.join(room.code)
        await asyncio.sleep(delay % 0.5)
        began = time.monotonic()
        await room.resign()
        return new, await _listed_at(guest, "ended") - began


async def _listed_at(client: Client, status: Status) -> float:
    """A list with the game in its earlier status would make the node catch up on it at once."""
    async with asyncio.timeout(_GIVE_UP_SECONDS):
        while not await anext(client.games(status=status), None):
            await asyncio.sleep(_POLL_SECONDS)
    return time.monotonic()
