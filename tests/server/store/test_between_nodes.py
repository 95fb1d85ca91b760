"""What only Redis has: hints and presence."""

import asyncio
import re
from unittest.mock import Mock

import pytest

from hopstar_server import incidents
from hopstar_server.store.contract import EMPTY, Glance
from hopstar_server.store.redis import presence
from hopstar_server.store.redis.shard import Operation, Shard
from tests.server.store.helpers import Ear
from tests.support.entries import HOUR, entry, tip_of
from tests.support.topologies import call, hints_channel, listeners
from tests.support.waiting import eventually

A, B, C = map(entry, "abc")


async def listen(store, room):
    store.subscribe(room, ear := Ear())
    await eventually(lambda: ear == ["subscribed"])
    ear.clear()
    return ear


@pytest.fixture(params=["single", "cluster"])
def topology(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def nodes(topology, open_store):
    return await open_store(topology.url), await open_store(topology.url)


@pytest.fixture
def redis(topology, room):
    return topology.primary_of(room) if hasattr(topology, "members") else topology


async def test_a_node_hears_what_others_did_but_not_its_own_or_a_refused_write(nodes, room):
    here, there = nodes
    ear = await listen(here, room)
    await here.log.append(room, EMPTY, [A], HOUR)
    await there.log.append(room, EMPTY, [C], HOUR)
    await there.log.append(room, tip_of([A]), [B, C], HOUR)
    for key, line in ((b"k", b"hello"), (b"k", b"hello"), (b"l", b"bye")):
        await there.chat.add(room, key, line)
    await eventually(lambda: b"bye" in ear)
    assert ear == [(1, [B, C]), b"hello", b"bye"]


async def test_a_hint_is_exact_however_long_the_log_and_its_entries(nodes, room):
    here, there = nodes
    ear = await listen(here, room)
    many, large = [entry(number) for number in range(300)], A + bytes(range(256)) * 300
    await there.log.append(room, EMPTY, many, HOUR)
    await there.log.append(room, tip_of(many), [large, B], HOUR)
    await eventually(lambda: len(ear) == 2)
    assert ear == [(0, many), (300, [large, B])]


async def test_an_append_is_published_only_when_another_node_listens(nodes, redis, room):
    def published():
        counted = re.search(rb"spublish:calls=(\d+)", call(redis, "INFO", "commandstats"))
        return int(counted[1]) if counted else 0

    here, there = nodes
    before = published()
    await here.log.append(room, EMPTY, [A], HOUR)
    await listen(here, room)
    await here.log.append(room, tip_of([A]), [B], HOUR)
    assert published() == before
    ear = await listen(there, room)
    await here.log.append(room, tip_of([A, B]), [C], HOUR)
    await eventually(lambda: ear == [(2, [C])])
    assert published() == before + 1


async def test_others_hear_of_an_append_that_its_node_stops_listening_during(nodes, redis, room):
    here, there = nodes
    await listen(here, room)
    ear = await listen(there, room)
    call(redis, "CLIENT", "PAUSE", 60_000, "WRITE")
    try:
        appending = asyncio.create_task(here.log.append(room, EMPTY, [A], HOUR))
        await asyncio.sleep(0)
        here.unsubscribe(room)
        await eventually(lambda: listeners(redis, room) == 1)
    finally:
        call(redis, "CLIENT", "UNPAUSE")
    assert await appending
    await eventually(lambda: ear == [(0, [A])])


async def test_unsubscribing_reaches_redis_and_subscribing_again_works(nodes, redis, room):
    here, there = nodes
    former = await listen(here, room)
    here.unsubscribe(room)
    here.subscribe(room, ear := Ear())
    await eventually(lambda: "subscribed" in ear)
    await there.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: (0, [A]) in ear)
    assert former == []
    here.unsubscribe(room)
    await eventually(lambda: not call(redis, "PUBSUB", "SHARDCHANNELS", f"*{room}*"))


async def test_a_subscriber_that_was_cut_off_says_when_it_is_back(nodes, redis, room):
    here, there = nodes
    ear = await listen(here, room)
    call(redis, "CLIENT", "KILL", "TYPE", "pubsub")
    await eventually(lambda: ear == ["subscribed"])
    await there.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: (0, [A]) in ear)


async def test_a_hint_that_makes_no_sense_is_dropped(nodes, redis, room):
    here, there = nodes
    ear = await listen(here, room)
    for hint in (b"", b"short", b"12345678e\xc1", b"12345678e\x01", b"12345678z"):
        assert call(redis, "SPUBLISH", hints_channel(room), hint) == 1
    await there.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: ear)
    assert ear == [(0, [A])]


async def test_nodes_hear_of_each_others_presence_only_when_it_changes(nodes, room):
    here, there = nodes
    ear = await listen(here, room)
    assert await here.presence.report(room, b"ann\0\n 1") == []
    for report in (b"ben", b"ben", b"ben and cy"):
        assert await there.presence.report(room, report) == [b"ann\0\n 1"]
    assert await here.presence.report(room, b"ann") == [b"ben and cy"]
    await there.presence.report(room, None)
    assert await here.presence.report(room, b"ann") == []
    await there.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: (0, [A]) in ear)
    assert ear == ["presence"] * 3 + [(0, [A])]


async def lapse(store):
    await store.presence.renew(500)
    until = store.now() + 550
    await eventually(lambda: store.now() > until)


async def test_a_node_whose_lease_lapses_leaves_every_room_and_can_return(nodes, room):
    here, there = nodes
    rooms = [f"{room}-{number}" for number in range(5)]
    for one in rooms:
        await there.presence.report(one, b"ben")
        assert await here.presence.report(one, b"ann") == [b"ben"]
    await lapse(there)
    await here.presence.renew()
    assert await here.glance(rooms) == dict.fromkeys(rooms, Glance(b"", b"ann", []))
    assert await here.presence.report(rooms[0], b"ann") == []

    await there.presence.renew()
    await here.presence.renew()
    assert (await there.glance(rooms))[rooms[0]].own is None
    await there.presence.report(rooms[0], b"ben")
    assert await here.glance(rooms) == dict.fromkeys(rooms, Glance(b"", b"ann", [b"ben"]))


async def test_after_an_outage_the_first_node_back_does_not_take_the_others_for_dead(nodes, room):
    here, there = nodes
    await there.presence.report(room, b"ben")
    await asyncio.gather(lapse(here), lapse(there))
    await here.presence.renew()
    assert await here.presence.report(room, b"ann") == [b"ben"]

    async def lapsed():
        await here.presence.renew()
        return await here.presence.report(room, b"ann") == []

    await eventually(lapsed)


async def test_a_glance_works_where_a_script_must_declare_its_keys(nodes, room, monkeypatch):
    store, submit = nodes[0], Shard.submit

    def refuse_undeclared(shard, operation):
        if operation.command[:3] == ("EVALSHA", presence._GLANCE.sha, 0):
            operation = Operation(("EVAL", "return redis.error_reply('ERR undeclared key')", 0))
        return submit(shard, operation)

    monkeypatch.setattr(Shard, "submit", refuse_undeclared)
    monkeypatch.setattr(incidents, "warn", warn := Mock())
    await store.log.append(room, EMPTY, [A], HOUR)
    await store.presence.report(room, b"ann")
    assert await store.glance([room]) == {room: Glance(tip_of([A]).head, b"ann", [])}
    warn.assert_called_once_with("rooms are checked one by one", "undeclared key")


async def test_an_unchanged_report_and_a_glance_write_nothing(open_store, start_redis, room):
    redis = start_redis()
    store = await open_store(redis.url)
    await store.presence.report(room, b"ann")
    call(redis, "CONFIG", "RESETSTAT")
    await store.presence.report(room, b"ann")
    await store.glance([room])
    counts = call(redis, "INFO", "commandstats")
    assert b"hgetall:calls=2," in counts
    assert b"hset" not in counts


async def test_beside_a_node_of_the_first_release_reports_expire_as_its_own_do(nodes, redis, room):
    """It has no lease, and believes whatever has not expired."""
    here, reports = nodes[0], f"hopstar:{{{room}}}:presence"
    await here.presence.report(room, b"ann")
    call(redis, "HSET", reports, b"12345678", b"%d ben" % (here.now() + HOUR))
    assert await here.glance([room]) == {room: Glance(b"", b"", [b"ben"])}
    assert await here.presence.report(room, b"ann") == [b"ben"]
    (own,) = (report for report in call(redis, "HVALS", reports) if report.endswith(b"ann"))
    assert int(own.split()[0]) <= here.now() + 13_000

    call(redis, "HSET", reports, b"12345678", b"%d ben" % (here.now() - 1000))
    assert await here.presence.report(room, b"ann") == []


async def test_scripts_that_redis_has_forgotten_are_loaded_again(nodes, redis, room):
    call(redis, "SCRIPT", "FLUSH")
    assert await nodes[0].log.append(room, EMPTY, [A], HOUR)
    assert not nodes[0].outages(room)


async def test_a_slot_on_the_move_holds_up_no_other_on_its_shard(cluster, open_store):
    # The lowest number on a shard is the tag that a node probes it with.
    source = cluster.primary_of("0")
    room = next(f"room {n}" for n in range(99) if cluster.primary_of(f"room {n}") is source)
    store = await open_store(cluster.url)
    finish = cluster.begin_move("0")
    await eventually(lambda: b"errorstat_ASK" in call(source, "INFO", "errorstats"))
    assert await store.log.append(room, EMPTY, [A], HOUR)
    finish()
    assert await store.log.read(room, EMPTY) == [A]
    assert not store.outages(room)
