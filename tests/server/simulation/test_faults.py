"""The nodes keep their promises under any mix of faults, and a node with a bug is caught.

`SIMULATION_RUNS` and `SIMULATION_SEED` make the search longer, or another one.
"""

import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from hopstar_server.node.repair import LogRepair
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.rooms.log import RoomLog
from hopstar_server.node.rooms.timer import RoomTimer
from tests.server.simulation.machine import Machine

pytestmark = pytest.mark.slow

RUNS = int(os.environ.get("SIMULATION_RUNS", "40"))
SEED = int(os.environ.get("SIMULATION_SEED", "1"))


def search(runs, phases):
    happenings = Counter()
    run_state_machine_as_test(
        seed(SEED)(lambda: Machine(happenings)),
        settings=settings(
            max_examples=runs,
            stateful_step_count=40,
            phases=phases,
            deadline=None,
            database=None,
            derandomize=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    return happenings


@pytest.mark.timeout(120 + 2 * RUNS)
def test_no_mix_of_faults_breaks_a_promise():
    happenings = search(RUNS, (Phase.generate, Phase.shrink))
    print(f"{happenings.total()} events: {dict(happenings.most_common())}")
    assert happenings["repaired"]
    assert {"moved", "covered", "undone", "timeout", "matched", "rematched"} <= set(happenings)


def tell_before_committing(monkeypatch):
    async def append(log, decided, key, env):
        tip = log.tip
        sealed, stored = entries.encode(tip, decided, env.now, key)
        log._fold(sealed)
        return await log._context.store.log.append(log.code, tip, stored, 1)

    monkeypatch.setattr(RoomLog, "_append", append)


def forget_requests(monkeypatch):
    commit = RoomLog.commit

    async def forgetful(log, decide, key=None):
        log.request_keys.pop(key, None)
        await commit(log, decide, key)

    monkeypatch.setattr(RoomLog, "commit", forgetful)


def trust_the_hints(monkeypatch):
    monkeypatch.setattr(LiveRoom, "sweep", lambda live: live._presence.report())


def resume_without_the_missed_events(monkeypatch):
    async def nothing(live, after, mark):
        return []

    monkeypatch.setattr(LiveRoom, "missed", nothing)


def hide_a_shorter_log(monkeypatch):
    monkeypatch.setattr(LiveRoom, "on_rewind", lambda live: None)


def never_repair(monkeypatch):
    monkeypatch.setattr(LogRepair, "keep", lambda *arguments: None)


def never_fire(monkeypatch):
    monkeypatch.setattr(RoomTimer, "_fire", lambda timer: None)


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (tell_before_committing, "not committed"),
        (forget_requests, "took effect|another ok"),
        (trust_the_hints, "watcher is stuck|room is gone|room is stuck"),
        (resume_without_the_missed_events, "missed an event|watcher is stuck"),
        (hide_a_shorter_log, "missed an event|watcher is stuck"),
        (never_repair, "failover lost"),
        (never_fire, "room is stuck"),
    ],
)
def test_a_planted_bug_is_caught(monkeypatch, plant, complaint):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        search(500, (Phase.generate,))
