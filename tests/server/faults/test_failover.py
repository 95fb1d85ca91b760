"""Replicas, Sentinel and Cluster."""

import pytest

from tests.support.duel import moves_seen, snapshot
from tests.support.ports import HOST
from tests.support.topologies import (
    SYNC_AT_ONCE,
    Cluster,
    Sentinel,
    listeners,
    stored_log,
    wait_in_step,
)
from tests.support.waiting import eventually


@pytest.fixture
def start_pair(start_server):
    def start(*flags):
        nodes = [start_server(*flags, "--no-rate-limits", wait=False) for _ in range(2)]
        for node in nodes:
            node.wait_until(node.ready)
        return nodes

    return start


async def test_nobody_is_told_of_a_move_before_the_replica_has_it(
    start_redis, start_proxy, start_pair, start_duel, open_wire
):
    primary = start_redis(*SYNC_AT_ONCE)
    stream = start_proxy(primary)
    wait_in_step(replica := start_redis("--replicaof", HOST, stream.port))
    a, b = start_pair("--redis", primary.url, "--wait-replicas", 1)
    duel, readers = await start_duel(a, b), [await open_wire(node) for node in (a, b)]
    request, before = duel.next_move(), stored_log(primary, duel.room)
    stream.silence_at(request["move"].encode(), "down")
    await duel.mover.send("move", **request)
    await eventually(lambda: stored_log(primary, duel.room) != before)

    for reader in reversed(readers):
        assert (await reader.ask("watch", room=duel.room))["code"] == "unavailable"
    assert (await duel.mover.reply(request["id"]))["code"] == "unavailable"
    assert stored_log(replica, duel.room) == before
    assert all(request["move"] not in moves_seen(wire) for wire in duel.wires)

    stream.resume()
    await duel.send(request)
    assert len(stored_log(replica, duel.room)) == len(before) + 1
    await duel.play()
    await duel.seen_by()


async def test_every_acknowledged_move_survives_a_sentinel_failover(
    start_redis, start_pair, start_duel
):
    redis = Sentinel(start_redis, replicas=2)
    duel = await start_duel(*start_pair("--redis", redis.url, "--wait-replicas", 1), moves=5)
    redis.primary.kill()
    await duel.play(3)
    await duel.seen_by()
    assert (await snapshot(duel.mover, duel.room))["moves"] == duel.moves
    assert len(stored_log(redis.primary, duel.room)) == 3 + len(duel.moves)


async def test_a_game_in_a_cluster_goes_on_through_a_moved_slot_and_a_failover(
    start_redis, start_pair, start_duel
):
    async def play_with_hints(primary):
        await duel.play()
        await eventually(lambda: listeners(primary, duel.room) == 2)
        await duel.play()
        await duel.seen_by()

    cluster = Cluster(start_redis)
    duel = await start_duel(*start_pair("--redis", cluster.url))
    finish_move = cluster.begin_move(duel.room)
    await duel.mover.send("move", **(request := duel.next_move()))
    primary = finish_move()
    await duel.send(request)
    await play_with_hints(primary)

    replica = cluster.add_replica(primary)
    primary.kill()
    await play_with_hints(replica)
    assert len(stored_log(replica, duel.room)) == 3 + len(duel.moves)
