"""Waiting for the archive to catch up, and asking for the players' games."""

import itertools
import time
from collections.abc import Sequence

import msgspec
from redis import Redis

from bench.chaos.archive_checker import Summary
from bench.load.tables import for_each
from hopstar_client.client import Client

# A dead node's marks come back after 10 s, and a Cluster may take as long again to find them.
_CATCH_UP_SECONDS = 60
_CALM_SECONDS = 1.0


def wait_for_marks(primaries: Sequence[str]) -> None:
    """Until the nodes hold that nothing is left to archive, or have had long enough."""
    busy_at = time.time()
    deadline = busy_at + _CATCH_UP_SECONDS
    while time.time() < min(deadline, busy_at + _CALM_SECONDS):
        if any(_has_marks(url, due_by=deadline) for url in primaries):
            busy_at = time.time()
        time.sleep(0.1)


async def read_lists(nodes: Sequence[str], tokens: Sequence[str]) -> dict[str, list[Summary]]:
    """All the games of each token's player, from the nodes in turn."""

    async def read(asked: tuple[str, str]) -> tuple[str, list[Summary]]:
        token, node = asked
        async with Client(node, token=token) as client:
            games = [game async for game in client.games()]
            return client.player, msgspec.json.decode(msgspec.json.encode(games))

    return dict(await for_each(zip(tokens, itertools.cycle(nodes)), read))


def _has_marks(url: str, due_by: float) -> bool:
    with Redis.from_url(url) as redis:
        queues = redis.scan_iter("hopstar:{*}:marks", count=1000)
        return any(redis.zcount(queue, "-inf", due_by * 1000) for queue in queues)
