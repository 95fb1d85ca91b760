"""A primary that changes behind one address, and a Redis that refuses commands for a while."""

import socket
from unittest.mock import Mock

import pytest

from hopstar_server.store.contract import EMPTY, Listener, Unavailable
from tests.support.entries import HOUR, entry, tip_of
from tests.support.ports import HOST
from tests.support.topologies import call, demote, listeners, running_a_script, stored_log
from tests.support.waiting import eventually

A, B = map(entry, "ab")


ENDS = {
    "READONLY": demote,
    "MASTERDOWN": lambda old: demote(old, "replica-serve-stale-data", "no"),
    "writable replica": lambda old: demote(old, "replica-read-only", "no"),
    "NOREPLICAS": lambda old: call(old, "CONFIG", "SET", "min-replicas-to-write", 1),
    "OOM": lambda old: call(old, "CONFIG", "SET", "maxmemory", 1),
    "only commands cut": lambda old: call(old, "CLIENT", "KILL", "TYPE", "normal"),
}


@pytest.mark.parametrize("end", ENDS)
async def test_both_connections_follow_the_address_to_the_new_primary(
    single, start_redis, start_proxy, open_store, room, end
):
    address = start_proxy(old := start_redis())
    store = await open_store(address.redis_url)
    store.subscribe(room, listener := Mock(Listener))
    await eventually(lambda: listeners(old, room))

    address.target_port = single.port
    ENDS[end](old)
    await eventually(lambda: listeners(single, room) and store.ready)
    assert await store.log.append(room, EMPTY, [A], HOUR)
    assert stored_log(single, room) == [A]
    assert await (await open_store(single.url)).log.append(room, tip_of([A]), [B], HOUR)
    await eventually(lambda: listener.on_entries.called)


async def test_logs_get_their_time_for_repairs_before_the_new_primary_is_written_to(
    single, start_redis, start_proxy, open_store, room
):
    address = start_proxy(old := start_redis())
    store = await open_store(address.redis_url)
    address.target_port = single.port
    demote(old)
    with pytest.raises(Unavailable):
        await store.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: store.ready)
    assert store.repair.restarts == 1
    assert await store.log.append(room, EMPTY, [A], HOUR)
    assert stored_log(single, room) == [A]


async def test_a_user_who_may_not_ask_which_server_it_is_gets_back_too(
    start_redis, open_store, room
):
    redis = start_redis(config="user default on nopass ~* &* +@all -info")
    store = await open_store(redis.url)
    demote(redis)
    await eventually(lambda: not store.ready)
    call(redis, "REPLICAOF", "NO", "ONE")
    await eventually(lambda: store.ready)
    assert await store.log.append(room, EMPTY, [A], HOUR)


async def test_the_name_is_resolved_again_until_it_leads_to_a_primary(
    single, start_redis, open_store, room, monkeypatch
):
    ports, resolve = [(old := start_redis()).port], socket.getaddrinfo

    def look_up(host, port, *rest):
        return resolve(HOST, ports[-1] if host == "localhost" else port, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    store = await open_store(f"redis://localhost:{old.port}")
    demote(old)
    await eventually(lambda: not store.ready)
    ports.append(single.port)
    await eventually(lambda: store.ready)
    assert await store.log.append(room, EMPTY, [A], HOUR)
    assert stored_log(single, room) == [A]


async def test_a_replica_that_lacks_a_room_does_not_make_it_look_gone(
    single, start_redis, start_proxy, open_store, room
):
    demote(empty := start_redis())
    address = start_proxy(single)
    store = await open_store(address.redis_url)
    await store.log.append(room, EMPTY, [A], HOUR)
    address.target_port = empty.port
    address.cut()
    with pytest.raises(Unavailable):
        await store.log.read(room, EMPTY)


async def test_a_busy_redis_is_an_outage_that_ends_by_itself(start_redis, open_store, room):
    store = await open_store((redis := start_redis()).url)
    with running_a_script(redis):
        await eventually(lambda: not store.ready)
        with pytest.raises(Unavailable):
            await store.log.append(room, EMPTY, [A], HOUR)
    await eventually(lambda: store.ready)
    assert await store.log.append(room, EMPTY, [A], HOUR)
