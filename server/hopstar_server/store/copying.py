"""Moving from the embedded store to Redis. Logs are copied byte for byte, and the file is kept."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import EMPTY, HEAD_BYTES, Store, Tip, Unavailable, Unreadable
from hopstar_server.store.redis.store import RedisStore
from hopstar_server.store.redis.url import RedisUrl
from hopstar_server.store.sqlite.aliases import all_aliases
from hopstar_server.store.sqlite.tables import FILE_NAME, Tables

_TIMEOUT_SECONDS = 5


@dataclass
class Outcome:
    copied: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


async def copy_to_redis(folder: Path, url: RedisUrl) -> Outcome:
    if not (folder / FILE_NAME).exists():
        raise StartupError(f"There are no rooms in {folder}: it has no {FILE_NAME}.")
    outcome, store = Outcome(), RedisStore(url)
    with closing(Tables(folder)) as tables:
        try:
            await asyncio.wait_for(store.open(), _TIMEOUT_SECONDS)
            for device, player, version in all_aliases(tables.db):
                await store.aliases.put(device, player, version)
            now = time.time_ns() // 1_000_000
            for room, ttl_ms in tables.rooms(now):
                try:
                    await _copy(tables, store, room, now, ttl_ms, outcome)
                except (Unreadable, sqlite3.DatabaseError):
                    outcome.skipped.append(room)
        except sqlite3.DatabaseError as error:
            raise StartupError(f"Cannot list the rooms in {folder / FILE_NAME}: {error}.") from None
        except (TimeoutError, Unavailable):
            raise StartupError(
                f"Redis at {url} does not answer. Run this again when it does."
            ) from None
        finally:
            await store.close()
    return outcome


async def _copy(
    tables: Tables, store: Store, room: str, now: int, ttl_ms: int, outcome: Outcome
) -> None:
    ours, theirs = tables.read(room, EMPTY, now) or [], await store.log.read(room, EMPTY) or []
    shared = min(len(ours), len(theirs))
    if not (ours and all(ours)) or ours[:shared] != theirs[:shared]:
        outcome.skipped.append(room)
        return
    if missing := ours[shared:]:
        tip = Tip(shared, theirs[-1][:HEAD_BYTES]) if theirs else EMPTY
        if not await store.log.append(room, tip, missing, ttl_ms, mark=True):
            await _copy(tables, store, room, now, ttl_ms, outcome)
            return
    chat, said = tables.chat(room, now), await store.chat.recent(room)
    # Once people have chatted in Redis, old lines would only push theirs out.
    if [line for _, line in chat[: len(said)]] == said:
        for key, line in chat[len(said) :]:
            await store.chat.add(room, key, line)
    (outcome.copied if missing else outcome.present).append(room)
