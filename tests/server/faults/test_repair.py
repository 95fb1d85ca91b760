"""A real Redis loses its last writes, and the nodes put them back."""

import asyncio
import shutil

import pytest

from tests.support.duel import snapshot
from tests.support.fetching import metric
from tests.support.ports import free_port
from tests.support.topologies import Sentinel, call, log_key, stored_log
from tests.support.waiting import eventually

REPAIRED = 'hopstar_repairs_total{outcome="repaired"}'


@pytest.fixture
def back_up(site, tmp_path):
    """`back_up()` gives a function that kills Redis and starts it as it was at this moment."""

    def save():
        files = site.redis.directory / "appendonlydir"
        site.redis.freeze()
        shutil.copytree(files, tmp_path / "backup")
        site.redis.thaw()

        def go_back():
            site.redis.kill()
            shutil.rmtree(files)
            shutil.copytree(tmp_path / "backup", files)
            site.redis.start()

        return go_back

    return save


async def test_a_redis_that_restarts_without_its_last_second_gets_it_back(
    site, start_duel, back_up
):
    old, deleted = await start_duel(site.a, site.b), await start_duel(site.a, site.b)
    call(site.redis, "DEL", log_key(deleted.room))
    go_back = back_up()
    await old.play(4)
    new, left = await start_duel(site.b, site.a), await start_duel(site.a, site.a)
    for wire in left.wires:
        await wire.close()
    logs = {duel.room: stored_log(site.redis, duel.room) for duel in (old, new, left)}
    go_back()

    await eventually(lambda: all(stored_log(site.redis, room) == logs[room] for room in logs))
    assert all(call(site.redis, "PTTL", log_key(room)) > 86_400_000 for room in logs)
    for duel in (old, new):
        await duel.play(2)
        await duel.seen_by()
        assert [len(wire.all("snapshot")) for wire in duel.wires] == [1, 1]
    await deleted.mover.until("closed", code="unknown_room")
    assert stored_log(site.redis, deleted.room) == []


async def test_a_backup_restored_while_the_nodes_are_stopped_stands(
    site, start_duel, back_up, come_back
):
    duel = await start_duel(site.a, site.a)
    go_back = back_up()
    await duel.play(2)
    site.a.terminate()
    go_back()
    assert (await come_back(duel, 0, site.a.start()))["moves"] == duel.moves[:2]


async def test_a_repair_is_counted_and_logged(start_server, redis_server, start_duel):
    node = start_server("--redis", redis_server.url, "--metrics-port", port := free_port())
    duel = await start_duel(node, node, moves=4)
    log = stored_log(redis_server, duel.room)
    assert metric(port, REPAIRED) == 0
    call(redis_server, "RPOP", log_key(duel.room), 3)
    await duel.play()
    assert stored_log(redis_server, duel.room)[:-1] == log
    assert (metric(port, REPAIRED), metric(port, "hopstar_rewinds_total")) == (1, 0)
    assert "log repaired" in node.output()


@pytest.mark.parametrize("replicas", [0, 1])
async def test_a_planned_failover_in_mid_play_loses_no_acknowledged_move(
    start_redis, start_server, start_duel, replicas
):
    redis = Sentinel(start_redis, replicas=2)
    flags = "--redis", redis.url, "--wait-replicas", replicas, "--no-rate-limits"
    nodes = start_server(*flags), start_server(*flags)
    duel = await start_duel(*nodes)
    await eventually(redis.fail_over)

    while not all("Redis has moved" in node.output() for node in nodes):
        await duel.play()
        await asyncio.sleep(0.05)
    await duel.play(3)
    await duel.seen_by()
    assert len(stored_log(redis.primary, duel.room)) == 3 + len(duel.moves)
    assert (await snapshot(duel.mover, duel.room))["moves"] == duel.moves
    assert any("log repaired" in node.output() for node in nodes)
