"""What only SQLite has: a file that one server uses."""

import sqlite3
from contextlib import closing

import pytest

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import EMPTY
from hopstar_server.store.sqlite.store import SqliteStore
from hopstar_server.store.sqlite.tables import FILE_NAME, Tables
from tests.support.entries import HOUR, entry, tip_of
from tests.support.waiting import eventually

A, B = map(entry, "ab")


async def test_a_second_server_is_kept_out_of_the_folder(open_store, tmp_path):
    await open_store(SqliteStore(tmp_path))
    with pytest.raises(StartupError, match="Another server is using"):
        SqliteStore(tmp_path)


async def test_a_backup_can_be_taken_while_the_server_runs(open_store, tmp_path):
    store = await open_store(SqliteStore(tmp_path))
    await store.log.append("room", EMPTY, [A], HOUR)
    (restored := tmp_path / "restored").mkdir()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("VACUUM INTO ?", (str(restored / FILE_NAME),))
    assert await store.log.append("room", tip_of([A]), [B], HOUR)
    assert await (await open_store(SqliteStore(restored))).log.read("room", EMPTY) == [A]


async def test_a_file_without_marks_or_aliases_gains_them_in_the_same_format(open_store, tmp_path):
    with closing(Tables(tmp_path)) as tables:
        tables.db.executescript("DROP TABLE marks; DROP TABLE aliases")
    store = await open_store(SqliteStore(tmp_path))
    await store.marks.add("room")
    await store.aliases.put("device", "ann", 1)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_file_of_a_newer_format_is_refused_and_untouched(tmp_path):
    Tables(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 2")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StartupError, match=r"has format 2.*Upgrade"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_refused_and_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"letters" * 1000)
    with pytest.raises(StartupError, match="not a database"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"letters" * 1000


def test_an_entry_that_an_editor_saved_as_text_can_still_be_followed(tmp_path):
    with closing(Tables(tmp_path)) as tables:
        tables.append("room", EMPTY, [A], HOUR, now=0)
        tables.db.execute("UPDATE entries SET entry = CAST(entry AS TEXT)")
        assert tables.append("room", tip_of([A]), [B], HOUR, now=0)


def test_what_has_expired_leaves_the_file(tmp_path):
    with closing(Tables(tmp_path)) as tables:
        for name, ttl in (("old", 10), ("new", HOUR)):
            tables.append(name, EMPTY, [A], ttl, now=0)
            tables.say(name, b"k", b"hello", now=0)
            tables.claim(name, "value", ttl, "", now=0)
        tables.purge(now=10)
        for table in ("room FROM rooms", "room FROM entries", "room FROM chat", "name FROM claims"):
            assert tables.db.execute(f"SELECT {table}").fetchall() == [("new",)]


def fill_with_expired(folder, rooms, entries):
    with closing(Tables(folder)) as tables:
        tables.db.execute("BEGIN")
        for number in range(rooms):
            tables.append(f"room {number:04}", EMPTY, entries, 1, now=number)
            tables.claim(f"claim {number}", "value", 1, "", now=number)
        tables.db.execute("COMMIT")


def count(folder, table):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_a_backlog_is_worked_off_with_moves_in_between(open_store, tmp_path):
    fill_with_expired(tmp_path, 3000, [A, B])
    store = await open_store(SqliteStore(tmp_path))
    await eventually(lambda: count(tmp_path, "rooms") < 3000)
    assert await store.log.append("live", EMPTY, [A], HOUR)
    assert count(tmp_path, "rooms") > 1
    await eventually(lambda: count(tmp_path, "rooms") == 1 and not count(tmp_path, "claims"))
    assert await store.log.read("live", EMPTY) == [A]


def test_long_games_are_deleted_one_to_a_transaction(tmp_path):
    fill_with_expired(tmp_path, 3, [A] * 2000)
    with closing(Tables(tmp_path)) as tables:
        for left in (2, 1, 0):
            assert tables.purge(now=HOUR)
            assert count(tmp_path, "rooms") == left
        assert not tables.purge(now=HOUR)


def test_a_room_on_a_damaged_page_does_not_stop_the_purge(tmp_path):
    fill_with_expired(tmp_path, 4, [A + b"filling" * 500])
    content = bytearray((tmp_path / FILE_NAME).read_bytes())
    page = content.index(b"room 0000" + A) // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    (tmp_path / FILE_NAME).write_bytes(content)
    with closing(Tables(tmp_path)) as tables:
        failures = 0
        for _ in range(5):
            try:
                tables.purge(now=HOUR)
            except sqlite3.DatabaseError:
                failures += 1
    assert 0 < failures == count(tmp_path, "rooms") < 4
