"""The samples under `tests/samples`: loading them, and seeing what a server makes of them."""

import base64
import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import redis

from tests.support.waiting import eventually

SAMPLES = sorted(
    path for path in (Path(__file__).parents[1] / "samples").iterdir() if path.is_dir()
)
STORES = "sqlite", "redis"
FILE_NAME = "rooms.sqlite3"


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def rooms_of(sample, store):
    """What the version that wrote each room said of it, by the room's name."""
    return {room["name"]: room for room in read_lines(sample / f"{store}-expected.jsonl")}


def records_of(sample):
    return {record["name"]: record for record in read_lines(sample / "records-expected.jsonl")}


def about(sample):
    return json.loads((sample / "about.json").read_text(encoding="utf-8"))


def browser_data(sample):
    return json.loads((sample / "browser.json").read_text(encoding="utf-8"))


def load_sqlite(sample, folder):
    """Each room gets the time that it had left when the sample was made, as it does in Redis."""
    shutil.copyfile(sample / FILE_NAME, folder / FILE_NAME)
    age_ms = time.time_ns() // 1_000_000 - about(sample)["made_at"]
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        for table in ("rooms", "claims"):
            db.execute(f"UPDATE {table} SET expires_at = expires_at + ?", (age_ms,))


def redis_keys(sample):
    """Each key's name, type, values and time left. A string has one value."""
    for key in read_lines(sample / "redis.jsonl"):
        yield key["key"], key["type"], list(map(base64.b64decode, key["base64"])), key["ttl_ms"]


def load_redis(sample, url):
    with redis.Redis.from_url(url) as client, client.pipeline() as batch:
        for name, kind, values, ttl_ms in redis_keys(sample):
            {"list": batch.rpush, "string": batch.set}[kind](name, *values)
            batch.pexpire(name, ttl_ms)
        batch.execute()


def stored_bytes(sample, store):
    """Every room's entries, and every room's lines of chat."""
    if store == "sqlite":
        address = f"{(sample / FILE_NAME).as_uri()}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as db:
            queries = "SELECT entry FROM entries", "SELECT line FROM chat"
            return [[data for (data,) in db.execute(query)] for query in queries]
    stored = [(name, data) for name, _, values, _ in redis_keys(sample) for data in values]
    entries = [data for name, data in stored if name.endswith(":log")]
    return entries, [data.partition(b" ")[2] for name, data in stored if name.endswith(":chat")]


async def look(wire, code, lines):
    """A room as a spectator finds it, once so many lines of chat have come."""

    def chat():
        return [line for notice in wire.all("chat") for line in notice["lines"]]

    export = without(await wire.ok("export", room=code), "id", "type")
    await wire.ok("watch", room=code)
    snapshot = await wire.until("snapshot", room=code)
    await eventually(lambda: len(chat()) >= lines)
    found = {"snapshot": snapshot, "chat": chat(), "export": export}
    return found | {"events": await history(wire, code, snapshot["seq"])}


async def history(wire, code, last):
    """The events since the last takeback, less what the snapshot and the export vouch for."""
    for after in range(1, last + 1):
        await wire.ok("unwatch", room=code)
        earlier = len(wire.received)
        await wire.ok("watch", room=code, after=after)
        events = [news for news in wire.received[earlier:] if after < news.get("seq", 0) <= last]
        if all(event["type"] != "snapshot" for event in events):
            break
    return [without(event, "room", "mark", "position", "facts") for event in events]


def outline(imported):
    """The reply to `import`, with only the last of its frames."""
    frames = imported["frames"]
    covered = [ply for ply, frame in enumerate(frames[1:]) if frame.get("covered")]
    summary = {"ply": len(frames) - 1, "covered": covered, "last": frames[-1]}
    return without(imported, "id", "type", "frames", "record") | summary


def as_far_as(expected, found):
    """`found`, less the fields that `expected` lacks, since a later version may add some."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {name: as_far_as(expected[name], found[name]) for name in expected if name in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


def without(message, *names):
    return {name: value for name, value in message.items() if name not in names}
