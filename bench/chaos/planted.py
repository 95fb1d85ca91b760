"""Bugs to give a node, to show that the checkers notice."""

import asyncio
import itertools
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from unittest.mock import patch

from msgspec.structs import replace

from hopstar_protocol.codes import make_code
from hopstar_protocol.events import Moved
from hopstar_server.archive.client import Archive
from hopstar_server.archive.tournament_rows import Record, Round
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.repair import LogRepair
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.tournaments import rounds
from hopstar_server.node.tournaments.director import Director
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


def _open_before_store() -> None:
    async def hasty(
        director: Director, archive: Archive, record: Record, ready: Any, obstacles: Any
    ) -> bool:
        now = director._context.store.now()
        number, count, paired = rounds.pair(record, ready, obstacles.apart, now)
        tables = [
            replace(one, room=one.room and make_code(secrets.token_bytes())) for one in paired
        ]
        await director.tables.open(replace(record, pairings=tuple(tables)), now)
        await archive.rounds.store(record.tournament, Round(number, count, tables), now)
        return True

    pair = Director._pair

    async def outside_arenas(
        director: Director, archive: Archive, record: Record, *rest: Any
    ) -> bool:
        return await (pair if record.is_arena else hasty)(director, archive, record, *rest)

    patch.object(Director, "_pair", outside_arenas).start()


def _call_before_open() -> None:
    step = Director._step

    async def hasty(director: Director, archive: Archive, record: Record) -> int | None:
        if record.round < record.paired:
            now = director._context.store.now()
            await archive.rounds.call(record.tournament, record.paired, now)
        return await step(director, archive, record)

    patch.object(Director, "_step", hasty).start()


BUGS: dict[str, Callable[[], None]] = {
    "broadcast-before-commit": _broadcast_before_commit,
    "broadcast-twice": _broadcast_twice,
    "trust-pubsub": _trust_pubsub,
    "never-repair": _never_repair,
    "finish-before-save": _finish_before_save,
    "open-before-store": _open_before_store,
    "call-before-open": _call_before_open,
}
