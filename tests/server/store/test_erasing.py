"""Taking something out of a log or a chat, on every store."""

import random
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from hopstar_server.limits import Limits
from hopstar_server.node.repair import LogRepair
from hopstar_server.store.contract import EMPTY, Unavailable
from hopstar_server.store.sqlite.store import SqliteStore
from hopstar_server.store.sqlite.tables import FILE_NAME, Tables
from tests.server.store.helpers import Ear, passing, take
from tests.support.entries import HOUR, entry, tip_of
from tests.support.waiting import eventually

A, B, C, D = map(entry, "abcd")


async def test_a_log_is_replaced_only_at_its_tip_and_then_goes_on(store, room):
    assert not await store.log.replace(room, EMPTY, [C])
    await store.log.append(room, EMPTY, [A, B], HOUR)
    await store.chat.add(room, b"k", b"hello")
    for tip in (EMPTY, tip_of([A]), tip_of([A, C])):
        assert not await store.log.replace(room, tip, [C])
    assert await take(store, room) == []

    assert await store.log.replace(room, tip_of([A, B]), [A, C])
    assert len(await take(store, room)) == 1
    assert await store.log.read(room, tip_of([A, B])) is None
    assert await store.log.append(room, tip_of([A, C]), [D], HOUR)
    assert await store.log.read(room, EMPTY) == [A, C, D]
    assert await store.chat.recent(room) == [b"hello"]


async def test_a_replaced_log_keeps_its_life(store, room):
    await store.log.append(room, EMPTY, [A], 200)
    await store.log.replace(room, tip_of([A]), [B])
    await passing(store, 250)
    assert await store.log.read(room, EMPTY) == []


async def test_replacing_with_nothing_deletes_the_room(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    await store.chat.add(room, b"k", b"hello")
    await store.lobby.put(room, b"listing", 1, HOUR)
    assert await store.log.replace(room, tip_of([A]), [])
    assert (await store.log.read(room, EMPTY), await store.chat.recent(room)) == ([], [])
    assert await store.lobby.page(0, 1) == ([], 0)
    assert len(await take(store, room)) == 1


async def test_only_the_named_lines_of_chat_are_removed(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    for key in (b"a", b"ab", b"b", b"c"):
        await store.chat.add(room, key, b"line " + key)
    await store.chat.remove(room, [])
    await store.chat.remove(room, [b"a", b"c", b"unknown"])
    assert await store.chat.recent(room) == [b"line ab", b"line b"]


async def test_even_the_node_that_erases_is_told(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    store.subscribe(room, ear := Ear())
    await eventually(lambda: "subscribed" in ear or isinstance(store, SqliteStore))
    await store.chat.remove(room, [b"k"])
    await store.log.replace(room, tip_of([A]), [B])
    await eventually(lambda: ear.count("erased") == 2)


@pytest.mark.parametrize("topology", ["single", "cluster"])
@pytest.mark.parametrize("left", [[], [A], [A, C]], ids=["deleted", "cut short", "rewritten"])
async def test_no_repair_brings_erased_entries_back(request, open_store, room, topology, left):
    store = await open_store(request.getfixturevalue(topology).url)
    await store.log.append(room, EMPTY, [A, B], HOUR)
    repair = LogRepair(store, Limits())
    repair.keep(room, EMPTY, A, tip_of([A]), store.now(), HOUR)
    repair.keep(room, tip_of([A]), B, tip_of([A, B]), store.now(), HOUR)
    await store.log.replace(room, tip_of([A, B]), left)
    store.repair.restarts += 1

    with capture_logs() as complaints:
        assert not await repair.ensure(room, tip_of([A, B]))
    assert not complaints
    assert not await store.repair.restore(room, EMPTY, [A, B], HOUR)
    assert not await store.repair.restore(room, tip_of([A]), [B], HOUR)
    assert await store.log.read(room, EMPTY) == left


async def test_what_follows_a_replacement_is_repaired_as_usual(single, open_store, room):
    store = await open_store(single.url)
    await store.log.append(room, EMPTY, [A, B], HOUR)
    await store.log.replace(room, tip_of([A, B]), [A, C])
    assert await store.repair.locate(room, tip_of([A, C, D])) == tip_of([A, C])
    assert await store.repair.restore(room, tip_of([A, C]), [D], HOUR)


def files_with(folder, text):
    return [path.name for path in folder.iterdir() if text in path.read_bytes()]


async def test_a_scrub_leaves_no_byte_of_what_is_gone(open_store, tmp_path):
    chance = random.Random(1)
    with closing(Tables(tmp_path)) as tables:
        tables.db.execute("PRAGMA secure_delete=OFF")
        tables.append("deleted long ago", EMPTY, [A + b"Secret" * 5000], HOUR, now=0)
        tables.purge(now=HOUR)
    assert files_with(tmp_path, b"Secret")
    store = await open_store(SqliteStore(tmp_path))
    logs = {f"room {n}": [A + b"Secret" * chance.randrange(1, 900), B] for n in range(20)}
    for room, log in logs.items():
        await store.log.append(room, EMPTY, log, HOUR)
        await store.chat.add(room, b"k", b"Secret")
    for number, (room, log) in enumerate(logs.items()):
        await store.log.replace(room, tip_of(log), [C + b"Kept"] * (number % 2))
        await store.chat.remove(room, [b"k"])
    await store.log.append("expired", EMPTY, [A + b"Secret"], 0)

    await store.scrub()
    assert files_with(tmp_path, b"Secret") == []
    assert await store.log.read("room 1", EMPTY) == [C + b"Kept"]


async def test_a_scrub_that_a_reader_holds_up_says_so_and_play_goes_on(open_store, tmp_path):
    store = await open_store(SqliteStore(tmp_path))
    await store.log.append("room", EMPTY, [A + b"Secret"], HOUR)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM entries").fetchall()
        await store.log.replace("room", tip_of([A]), [B])
        with pytest.raises(Unavailable):
            await store.scrub()
        assert await store.log.append("room", tip_of([B]), [C], HOUR)
    await store.scrub()
    assert files_with(tmp_path, b"Secret") == []
