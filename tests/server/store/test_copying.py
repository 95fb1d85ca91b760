"""`hopstar copy-rooms`."""

import subprocess
import sys
import time
from contextlib import closing

import pytest

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import CHAT_LINES, EMPTY
from hopstar_server.store.copying import Outcome, copy_to_redis
from hopstar_server.store.redis.url import parse_url
from hopstar_server.store.sqlite.store import SqliteStore
from hopstar_server.store.sqlite.tables import Tables
from tests.server.store.helpers import take
from tests.support.duel import Duel
from tests.support.entries import HOUR, entry, tip_of
from tests.support.server import environment
from tests.support.topologies import call, log_key

A, B, C = map(entry, "abc")


def copy_rooms(folder, redis):
    command = [sys.executable, "-m", "hopstar_server", "copy-rooms", "--data", folder]
    done = subprocess.run(
        [*command, "--redis", redis.url], env=environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def fill(folder, logs, ttl=HOUR):
    with closing(Tables(folder)) as tables:
        for room, log in logs.items():
            tables.append(room, EMPTY, log, ttl, int(time.time() * 1000))


async def test_a_game_plays_on_in_redis_with_its_seats_chat_and_expiry(
    tmp_path, start_server, server, redis_server, open_wire
):
    small = start_server("--data", tmp_path, "--keep-playing", "2h")
    duel = await Duel.begin(await open_wire(small), await open_wire(small), moves=2)
    await duel.send(last := duel.next_move())
    await duel.mover.ok("say", room=duel.room, text="See you there")
    small.terminate()

    assert "copied: 1. Already there: 0." in copy_rooms(tmp_path, redis_server)
    for key in (log_key(duel.room), f"hopstar:{{{duel.room}}}:chat"):
        assert HOUR < call(redis_server, "PTTL", key) <= 2 * HOUR
    for seat in (0, 1):
        await duel.come_back(seat, await open_wire(server, hello=False))
    assert (await duel.mover.until("chat"))["lines"][0]["text"] == "See you there"
    await duel.wires[0].ok("move", **last)
    await duel.play(2)

    assert "copied: 0. Already there: 1." in copy_rooms(tmp_path, redis_server)
    await duel.play()
    await duel.seen_by()


async def test_a_copy_is_completed_but_never_overwrites(tmp_path, cluster, open_store, room):
    names = new, partial, other, damaged, expired = [f"{room} {n}" for n in range(5)]
    fill(tmp_path, dict.fromkeys(names[:4], (A, B)))
    fill(tmp_path, {expired: [A]}, ttl=0)
    with closing(Tables(tmp_path)) as tables:
        tables.db.execute("DELETE FROM entries WHERE room = ? AND seq = 1", (damaged,))
    store = await open_store(cluster.url)
    await store.log.append(partial, EMPTY, [A], HOUR)
    await store.log.append(other, EMPTY, [C], HOUR)

    outcome = await copy_to_redis(tmp_path, parse_url(cluster.url))
    assert (sorted(outcome.copied), sorted(outcome.skipped)) == ([new, partial], [other, damaged])
    assert [await store.log.read(name, EMPTY) for name in names] == [[A, B], [A, B], [C], [], []]


async def test_repeating_leaves_later_moves_and_chat_alone(tmp_path, single, open_store, room):
    fill(tmp_path, {room: [A]})
    lines = [b"%d" % n for n in range(CHAT_LINES)]
    with closing(Tables(tmp_path)) as tables:
        tables.db.execute("BEGIN")
        for line in lines:
            tables.say(room, line, line, now=0)
        tables.db.commit()
    await copy_to_redis(tmp_path, parse_url(single.url))
    store = await open_store(single.url)
    await store.log.append(room, tip_of([A]), [B], HOUR)
    await store.chat.add(room, b"new", b"new")

    assert await copy_to_redis(tmp_path, parse_url(single.url)) == Outcome(present=[room])
    assert await store.log.read(room, EMPTY) == [A, B]
    assert await store.chat.recent(room) == [*lines[1:], b"new"]


async def test_a_copy_marks_its_rooms_and_carries_the_aliases(tmp_path, single, open_store, room):
    embedded = await open_store(SqliteStore(tmp_path))
    await embedded.log.append(room, EMPTY, [A], HOUR)
    await embedded.aliases.put(room, "ann", 2)
    await embedded.close()
    await copy_to_redis(tmp_path, parse_url(single.url))
    store = await open_store(single.url)
    await store.aliases.put(room, "older", 1)
    assert await store.aliases.get(room) == "ann"
    assert len(await take(store, room)) == 1


async def test_a_folder_that_is_empty_or_in_use_is_refused(tmp_path, single):
    with pytest.raises(StartupError, match="There are no rooms"):
        await copy_to_redis(tmp_path, parse_url(single.url))
    with closing(Tables(tmp_path)), pytest.raises(StartupError, match="Another server"):
        await copy_to_redis(tmp_path, parse_url(single.url))
