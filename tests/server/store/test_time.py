"""The store's clock, and the outages that players' clocks are owed."""

import time
from types import SimpleNamespace

import pytest

from hopstar_server.store import health
from hopstar_server.store.health import Health
from hopstar_server.store.redis.clock import RedisClock
from hopstar_server.store.sqlite.store import SqliteStore

NOON = 1_800_000_000_000


@pytest.fixture
def machine(monkeypatch):
    machine = SimpleNamespace(ms=0)
    monkeypatch.setattr(health, "time", SimpleNamespace(monotonic_ns=lambda: machine.ms * 10**6))
    return machine


def test_the_clock_is_set_to_the_middle_of_a_round_trip_and_runs_on(machine):
    clock = RedisClock()
    machine.ms = 10
    clock.set(NOON, asked_at=0)
    machine.ms = 110
    assert clock.now() == NOON + 105


def test_a_slow_answer_does_not_move_the_clock(machine):
    clock = RedisClock()
    clock.set(NOON, asked_at=0)
    machine.ms = 2000
    clock.set(NOON + 1, asked_at=0)
    assert clock.now() == NOON + 2000


@pytest.mark.parametrize("step", [-60_000, 60_000])
def test_the_clock_follows_when_redis_s_is_set(machine, step):
    clock = RedisClock()
    clock.set(NOON, asked_at=0)
    clock.set(NOON + step, asked_at=0)
    assert clock.now() == NOON + step


def test_an_outage_runs_from_the_last_answer_to_the_next(machine):
    store = Health()
    store.answered(NOON)
    machine.ms = 2400
    store.failed(TimeoutError())
    assert (store.up, store.outages) == (False, ())
    machine.ms = 9000
    store.answered(NOON + 9000)
    assert (store.up, store.outages) == (True, ((NOON, NOON + 9000),))


def test_the_wait_before_a_first_answer_is_an_outage_on_the_store_s_clock(machine):
    machine.ms = 5000
    store = Health(down_since=1000)
    store.answered(NOON)
    assert store.outages == ((NOON - 4000, NOON),)


def test_a_node_that_was_frozen_blames_no_outage_on_the_store(machine):
    store = Health()
    store.answered(NOON)
    machine.ms = 60_000
    store.answered(NOON + 60_000)
    assert store.outages == ()


async def test_the_time_that_the_embedded_store_s_machine_slept_is_an_outage(
    open_store, tmp_path, monkeypatch
):
    store = await open_store(SqliteStore(tmp_path))
    asleep, real = store.now(), time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real() + 600 * 10**9)
    awake = store.now()
    ((began, ended),) = store.outages("any")
    assert began <= asleep < awake <= ended
