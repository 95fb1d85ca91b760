"""The ways to run Redis, each with the faults that only it can have.

A fault blocks until Redis is whole again. `luck`, from 0 to 1, sets how long it lasts or where.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Protocol

from redis import RedisError

from tests.support.ports import HOST
from tests.support.redis import RedisServer
from tests.support.topologies import Cluster, Sentinel, Start, call, wait_in_step
from tests.support.waiting import eventually_sync

# Longer than a busy machine stalls, or Redis would fail over when the run had not planned it.
_FAILURE_MS = 2500
_RECOVERY_SECONDS = 60
_SLOTS_MOVED = 10

RedisFault = Callable[[float], None]


class Setup(Protocol):
    url: str
    safe_faults: dict[str, RedisFault]
    """Those after which Redis still has every write that it has answered."""
    lossy_faults: dict[str, RedisFault]

    def primaries(self) -> list[RedisServer]: ...


class Single:
    """One Redis that syncs every write."""

    def __init__(self, start: Start, live_rooms: Callable[[], Sequence[str]]) -> None:
        self._redis = start()
        self.url = self._redis.url
        self.safe_faults: dict[str, RedisFault] = {"Redis killed": self._kill}
        self.lossy_faults: dict[str, RedisFault] = {"Redis loses its tail": self._lose_tail}

    def primaries(self) -> list[RedisServer]:
        return [self._redis]

    def _kill(self, luck: float) -> None:
        self._redis.kill()
        time.sleep(luck)
        self._redis.start()

    def _lose_tail(self, luck: float) -> None:
        """As in a power cut with `appendfsync everysec`: up to a second's writes are gone."""
        synced = {file: file.stat().st_size for file in [self._newest_file()]}
        time.sleep(0.1 + luck)
        self._redis.kill()
        newest = self._newest_file()
        os.truncate(newest, synced.get(newest, 0))
        self._redis.start()

    def _newest_file(self) -> Path:
        files = self._redis.directory.glob("appendonlydir/appendonly.aof.*.incr.aof")
        return max(files, key=lambda file: int(file.name.split(".")[2]))


class WithSentinels:
    """A primary, two replicas and three Sentinels."""

    def __init__(self, start: Start, live_rooms: Callable[[], Sequence[str]]) -> None:
        self._group = Sentinel(start, replicas=2, sentinels=3, failure_ms=_FAILURE_MS)
        self.url = self._group.url
        self.safe_faults: dict[str, RedisFault] = {}
        self.lossy_faults: dict[str, RedisFault] = {
            "planned failover": self._fail_over,
            "primary killed": self._kill_primary,
            "replicas cut off": self._cut_off_replicas,
            "replicas cut off, primary killed": self._cut_off_and_kill,
        }

    def primaries(self) -> list[RedisServer]:
        return [self._group.primary]

    def _fail_over(self, luck: float) -> None:
        former = self._group.primary

        def has_failed_over() -> bool:
            # Sentinel gives up if one of the others demotes its choice, so it is asked again.
            if self._group.primary is former:
                self._group.fail_over()
                return False
            return True

        _until(has_failed_over)
        self._regroup(former)

    def _kill_primary(self, luck: float) -> None:
        (former := self._group.primary).kill()
        self._regroup(former)

    def _cut_off_replicas(self, luck: float) -> None:
        self._partition(2 * luck, lambda: None)
        self._regroup(None)

    def _cut_off_and_kill(self, luck: float) -> None:
        former = self._group.primary
        self._partition(0.1 + luck, former.kill)
        self._regroup(former)

    def _partition(self, seconds: float, at_the_end: Callable[[], None]) -> None:
        """A wrong password keeps the replicas from the primary, while all others reach both."""
        primary = self._group.primary
        replicas = [member for member in self._group.members if member is not primary]
        for replica in replicas:
            call(replica, "CONFIG", "SET", "masterauth", "wrong")
            call(replica, "CLIENT", "KILL", "TYPE", "master")
        time.sleep(seconds)
        at_the_end()
        for replica in replicas:
            call(replica, "CONFIG", "SET", "masterauth", "")

    def _regroup(self, former: RedisServer | None) -> None:
        """Wait for the new primary, and make the others its replicas sooner than Sentinel would."""
        _until(lambda: self._group.agreed and self._group.primary is not former)
        primary = self._group.primary
        replicas = [member for member in self._group.members if member is not primary]
        for replica in replicas:
            if not replica.running:
                replica.start()
            _until(partial(call, replica, "REPLICAOF", HOST, primary.port))
        _until(lambda: all(_is_in_step(replica) for replica in replicas))


class InCluster:
    """Three primaries, each with a replica."""

    def __init__(self, start: Start, live_rooms: Callable[[], Sequence[str]]) -> None:
        self._cluster = cluster = Cluster(start, _FAILURE_MS)
        self._live_rooms = live_rooms
        for primary in list(cluster.members):
            wait_in_step(cluster.add_replica(primary))
        self.url = cluster.url
        self.safe_faults: dict[str, RedisFault] = {}
        self.lossy_faults: dict[str, RedisFault] = {
            "planned Cluster failover": self._fail_over,
            "Cluster primary killed": self._kill_primary,
            "slots moved": self._reshard,
        }

    def primaries(self) -> list[RedisServer]:
        members = self._cluster.members
        return [one for one in members if one.running and call(one, "ROLE")[0] == b"master"]

    def _fail_over(self, luck: float) -> None:
        primaries = self.primaries()
        replica = Random(luck).choice([m for m in self._cluster.members if m not in primaries])
        call(replica, "CLUSTER", "FAILOVER")
        _until(lambda: replica in self.primaries())
        _until(self._is_whole)

    def _kill_primary(self, luck: float) -> None:
        (former := Random(luck).choice(self.primaries())).kill()
        _until(lambda: len(self.primaries()) == 3)
        former.start()
        _until(self._is_whole)

    def _reshard(self, luck: float) -> None:
        """Move the slots of some rooms that are in play, one after another."""
        for room in Random(luck).choices(self._live_rooms(), k=_SLOTS_MOVED):
            finish = self._cluster.begin_move(room)
            time.sleep(luck / _SLOTS_MOVED)
            finish()
            _until(self._is_whole)

    def _is_whole(self) -> bool:
        members, primaries = self._cluster.members, self.primaries()
        views = {repr(_owners(call(member, "CLUSTER", "SLOTS"))) for member in members}
        return (
            len(primaries) == 3
            and len(views) == 1
            and all(b"cluster_state:ok" in call(member, "CLUSTER", "INFO") for member in members)
            and all(member in primaries or _is_in_step(member) for member in members)
        )


SETUPS: dict[str, Callable[[Start, Callable[[], Sequence[str]]], Setup]] = {
    "single": Single,
    "sentinel": WithSentinels,
    "cluster": InCluster,
}


def _owners(slots: list[Any]) -> list[tuple[int, int, int]]:
    return sorted((first, last, primary[1]) for first, last, primary, *_ in slots)


def _is_in_step(replica: RedisServer) -> bool:
    return b"master_link_status:up" in call(replica, "INFO", "replication")


def _until(condition: Callable[[], object]) -> None:
    """A Redis that is loading, or changing its role, refuses commands and drops connections."""

    def holds() -> object:
        time.sleep(0.05)
        with suppress(RedisError):
            return condition()
        return False

    eventually_sync(holds, _RECOVERY_SECONDS)
