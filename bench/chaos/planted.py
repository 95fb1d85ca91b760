"""A node with a bug, to show that the checker notices.

python -m bench.chaos.planted BUG serve ...
"""

import asyncio
import itertools
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from unittest.mock import patch

from hopstar_protocol.events import Moved
from hopstar_server.cli import main
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.repair import LogRepair
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.store.contract import Tip, Unavailable
from hopstar_server.store.redis.log import RedisLog


def _broadcast_before_commit() -> None:
    append, saving = RedisLog.append, set()

    async def save(*arguments: Any) -> None:
        with suppress(Unavailable):
            await append(*arguments)

    async def hasty(
        log: RedisLog, room: str, tip: Tip, new: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> bool:
        if b"moved" not in new[0]:
            return await append(log, room, tip, new, ttl_ms, mark)
        task = asyncio.create_task(save(log, room, tip, new, ttl_ms, mark))
        saving.add(task)
        task.add_done_callback(saving.discard)
        return True

    patch.object(RedisLog, "append", hasty).start()


def _broadcast_twice() -> None:
    broadcast, moves = Audience.broadcast, itertools.count()

    def stammering(audience: Audience, message: object) -> None:
        broadcast(audience, message)
        if isinstance(message, Moved) and next(moves) % 100 == 0:
            broadcast(audience, message)

    patch.object(Audience, "broadcast", stammering).start()


def _trust_pubsub() -> None:
    async def no_sweep(live: LiveRoom) -> None:
        pass

    patch.object(LiveRoom, "sweep", no_sweep).start()


def _never_repair() -> None:
    patch.object(LogRepair, "keep", lambda *_: None).start()


def _finish_before_save() -> None:
    async def hasty(follower: Follower) -> bool:
        marks = follower._context.store.marks
        if taken := await marks.take(100, 10_000):
            await asyncio.gather(*map(marks.finish, taken))
            await follower.follow([mark.room for mark in taken])
        return bool(taken)

    patch.object(Follower, "follow_marks", hasty).start()


BUGS: dict[str, Callable[[], None]] = {
    "broadcast-before-commit": _broadcast_before_commit,
    "broadcast-twice": _broadcast_twice,
    "trust-pubsub": _trust_pubsub,
    "never-repair": _never_repair,
    "finish-before-save": _finish_before_save,
}

if __name__ == "__main__":
    BUGS[sys.argv.pop(1)]()
    main()
