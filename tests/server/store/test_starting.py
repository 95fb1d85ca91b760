"""A node that starts while its Redis, or some of its Sentinels, are not in order."""

import asyncio
from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from structlog.testing import capture_logs

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import EMPTY, Listener
from hopstar_server.store.redis.discovery import Discovery
from hopstar_server.store.redis.link import FAILURES
from hopstar_server.store.redis.url import parse_url
from tests.support.entries import HOUR, entry
from tests.support.ports import HOST, free_port
from tests.support.topologies import SERVICE, call, demote, listeners, running_a_script, stored_log
from tests.support.waiting import eventually

A = entry("a")


@contextmanager
def as_a_replica(redis, *settings):
    demote(redis, *settings)
    yield
    call(redis, "REPLICAOF", "NO", "ONE")


@contextmanager
def with_setting(redis, name):
    call(redis, "CONFIG", "SET", name, 1)
    yield
    call(redis, "CONFIG", "SET", name, 0)


REFUSALS = {
    "BUSY": running_a_script,
    "MASTER is down": lambda redis: as_a_replica(redis, "replica-serve-stale-data", "no"),
    "only replica": as_a_replica,
    "NOREPLICAS": lambda redis: with_setting(redis, "min-replicas-to-write"),
    "maxmemory": lambda redis: with_setting(redis, "maxmemory"),
}


@pytest.fixture
def start_sentinel(start_redis):
    """It starts no failover, so it names `primary` whatever becomes of that."""

    def start(primary=None, config=""):
        monitor = f"sentinel monitor {SERVICE} {HOST} {primary.port} 9" if primary else ""
        return start_redis("--sentinel", config=f"{monitor}\n{config}")

    return start


def through(*ports):
    return f"redis+sentinel://{','.join(f'{HOST}:{port}' for port in ports)}/{SERVICE}"


@pytest.mark.parametrize("said", REFUSALS)
async def test_a_refusal_that_will_pass_is_waited_out(start_redis, begin_opening, room, said):
    with REFUSALS[said](redis := start_redis()):
        opening, cause = await begin_opening(redis.url)
    assert said in cause
    assert await (await opening).log.append(room, EMPTY, [A], HOUR)


async def test_a_redis_that_is_loading_is_waited_for(start_redis, begin_opening):
    redis = start_redis("--enable-debug-command", "yes", "--key-load-delay", 1000)
    call(redis, "CONFIG", "SET", "loading-process-events-interval-bytes", 1024)
    call(redis, "DEBUG", "POPULATE", 1000)
    _, writer = await asyncio.open_connection(HOST, redis.port)
    writer.write(b"DEBUG RELOAD\r\n")
    await eventually(lambda: b"\nloading:1" in call(redis, "INFO", "persistence"))
    opening, cause = await begin_opening(redis.url)
    writer.close()
    assert "loading" in cause
    assert (await opening).ready


async def test_a_cluster_that_is_down_is_waited_for(start_redis, begin_opening):
    member = start_redis("--cluster-enabled", "yes")
    opening, cause = await begin_opening(member.url.replace("redis", "redis+cluster"))
    assert "every slot" in cause
    call(member, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    assert (await opening).ready


async def test_sentinels_that_are_of_no_use_are_passed_over(
    single, start_redis, start_sentinel, open_store, room
):
    ignorant, locked = start_sentinel(), start_sentinel(single, "requirepass secret")
    behind = start_sentinel(former := start_redis())
    demote(former)
    ports = ignorant.port, free_port(), locked.port, behind.port, start_sentinel(single).port
    with capture_logs() as lines:
        store = await open_store(through(*ports))
    assert await store.log.append(room, EMPTY, [A], HOUR)
    assert stored_log(single, room) == [A]
    assert [line["address"] for line in lines] == [f"{HOST}:{s.port}" for s in (ignorant, locked)]


async def test_a_name_is_a_mistake_only_once_every_sentinel_has_denied_it(
    single, start_sentinel, open_store, begin_opening
):
    ignorant, other = start_sentinel(), start_sentinel()
    with pytest.raises(StartupError, match=f"knows no primary named '{SERVICE}'"):
        await open_store(through(ignorant.port, other.port))

    (late := start_sentinel(single)).stop()
    opening, cause = await begin_opening(through(ignorant.port, late.port))
    assert f"knows no primary named '{SERVICE}'" in cause
    late.start()
    assert (await opening).ready


async def test_a_sentinel_that_missed_a_failover_does_not_lead_back_to_the_old_primary(
    single, start_redis, start_sentinel
):
    behind = start_sentinel(former := start_redis())
    demote(former)
    discovery = Discovery(parse_url(through(start_sentinel(single).port, behind.port)))
    (span,) = await discovery.spans()
    await discovery.try_another_seed()
    with pytest.raises(FAILURES, match="which is a replica"):
        await discovery.spans()
    assert await discovery.spans() == [span]
    await discovery.close()


async def test_a_node_leaves_a_sentinel_whose_primary_has_become_a_replica(
    single, start_redis, start_sentinel, open_store, room
):
    behind = start_sentinel(former := start_redis())
    store = await open_store(through(behind.port, start_sentinel(single).port))
    store.subscribe(room, Mock(Listener))
    demote(former)
    await eventually(lambda: listeners(single, room) and store.ready)
    assert await store.log.append(room, EMPTY, [A], HOUR)
    assert stored_log(single, room) == [A]


async def test_sentinels_may_have_a_user_of_their_own(single, start_sentinel, open_store):
    users = "user ann on >secret +sentinel|get-master-addr-by-name\nuser ben on >secret"
    url = through(start_sentinel(single, f"user default off\n{users}").port)
    url += "?sentinel_password=secret"
    assert (await open_store(f"{url}&sentinel_username=ann")).ready
    with pytest.raises(StartupError, match="sentinel_username"):
        await open_store(url)
    with pytest.raises(StartupError, match=r"grant this user \+sentinel"):
        await open_store(f"{url}&sentinel_username=ben")
