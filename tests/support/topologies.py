"""Several real `redis-server` processes, as replicas, under Sentinel or in a Cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from redis import Connection, ResponseError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.ports import HOST, free_port
from tests.support.redis import RedisServer
from tests.support.waiting import PATIENCE, eventually_sync

Start = Callable[..., RedisServer]
"""Gives a running `RedisServer` with these arguments, and sees to its end."""

SERVICE = "hopstar"
SYNC_AT_ONCE = ("--repl-diskless-sync-delay", 0)
_FAILURE_MS = 1000


def call(redis: RedisServer, *command: Any, password: str | None = None) -> Any:
    """Redis's reply as it is, on a connection of its own."""
    connection = Connection(  # type: ignore[no-untyped-call]
        host=HOST, port=redis.port, password=password, protocol=2, socket_timeout=PATIENCE
    )
    try:
        connection.send_command(*command)  # type: ignore[no-untyped-call]
        return connection.read_response()
    finally:
        connection.disconnect()  # type: ignore[no-untyped-call]


def log_key(room: str) -> str:
    return f"hopstar:{{{room}}}:log"


def hints_channel(room: str) -> str:
    return f"hopstar:{{{room}}}:hints"


def listeners(redis: RedisServer, room: str) -> int:
    """How many nodes would hear of the room."""
    return int(call(redis, "PUBSUB", "SHARDNUMSUB", hints_channel(room))[1])


def stored_log(redis: RedisServer, room: str) -> list[bytes]:
    entries: list[bytes] = call(redis, "LRANGE", log_key(room), 0, -1)
    return entries


def wait_in_step(replica: RedisServer) -> None:
    eventually_sync(lambda: b"master_link_status:up" in call(replica, "INFO", "replication"))


def start_replica(start: Start, primary: RedisServer) -> RedisServer:
    call(primary, "CONFIG", "SET", "repl-diskless-sync-delay", 0)
    replica = start("--replicaof", HOST, primary.port, *SYNC_AT_ONCE)
    wait_in_step(replica)
    return replica


def demote(redis: RedisServer, *settings: object) -> None:
    """Make it the replica of a primary that is not there. Its connections stay open."""
    if settings:
        call(redis, "CONFIG", "SET", *settings)
    call(redis, "REPLICAOF", HOST, free_port())


@contextmanager
def running_a_script(redis: RedisServer) -> Iterator[None]:
    """Within the block, it answers BUSY."""
    call(redis, "CONFIG", "SET", "busy-reply-threshold", 1)
    connection = Connection(host=HOST, port=redis.port, protocol=2)  # type: ignore[no-untyped-call]
    connection.send_command("EVAL", "while true do end", 0)  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        call(redis, "SCRIPT", "KILL")
        connection.disconnect()  # type: ignore[no-untyped-call]


class Sentinel:
    """A primary, its replicas, and Sentinels, a majority of which start a failover."""

    def __init__(
        self,
        start: Start,
        replicas: int = 1,
        password: str = "sentinel+secret",
        sentinels: int = 1,
        failure_ms: int = _FAILURE_MS,
    ) -> None:
        first = start(*SYNC_AT_ONCE)
        self.members = [first, *(start_replica(start, first) for _ in range(replicas))]
        self._password = password
        config = (
            f"requirepass {password}\n"
            f"sentinel monitor {SERVICE} {HOST} {first.port} {sentinels // 2 + 1}\n"
            f"sentinel down-after-milliseconds {SERVICE} {failure_ms}\n"
            f"sentinel failover-timeout {SERVICE} {3 * failure_ms}"
        )
        self.sentinels = [start("--sentinel", config=config) for _ in range(sentinels)]
        self.sentinel = self.sentinels[0]
        addresses = ",".join(f"{HOST}:{sentinel.port}" for sentinel in self.sentinels)
        self.url = f"redis+sentinel://{addresses}/{SERVICE}?sentinel_password={password}"
        eventually_sync(lambda: self._replicas_known() == replicas)
        eventually_sync(lambda: len(self._ask("SENTINELS")) == sentinels - 1)

    @property
    def agreed(self) -> bool:
        """Whether all the Sentinels name one primary."""
        answers = (self._ask("GET-MASTER-ADDR-BY-NAME", one) for one in self.sentinels)
        return len({port for _, port in answers}) == 1

    @property
    def primary(self) -> RedisServer:
        _, port = self._ask("GET-MASTER-ADDR-BY-NAME")
        return next(member for member in self.members if member.port == int(port))

    def fail_over(self) -> bool:
        """Begin a planned failover. False if Sentinel is not yet ready for one."""
        try:
            return bool(self._ask("FAILOVER"))
        except ResponseError:
            return False

    def _replicas_known(self) -> int:
        replicas = (dict(zip(row[::2], row[1::2], strict=True)) for row in self._ask("REPLICAS"))
        return sum(replica[b"master-link-status"] == b"ok" for replica in replicas)

    def _ask(self, question: str, sentinel: RedisServer | None = None) -> Any:
        return call(
            sentinel or self.sentinel, "SENTINEL", question, SERVICE, password=self._password
        )


class Cluster:
    """Three primaries, the fewest that can vote for a failover."""

    def __init__(self, start: Start, failure_ms: int = _FAILURE_MS) -> None:
        self._start = start
        self._failure_ms = failure_ms
        self.members: list[RedisServer] = []
        for number in range(3):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * n // 3 for n in (number, number + 1))
            member = self._start_member()
            call(member, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            call(member, "CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            self._introduce(member)
        self.url = "redis+cluster://" + ",".join(f"{HOST}:{m.port}" for m in self.members)
        self._wait_until_all_say(b"cluster_state:ok", "INFO")

    def primary_of(self, tag: str) -> RedisServer:
        slot = key_slot(tag.encode())
        spans = call(next(m for m in self.members if m.running), "CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in spans if first <= slot <= last)
        return next(member for member in self.members if member.port == port)

    def add_replica(self, primary: RedisServer) -> RedisServer:
        replica, name = self._start_member(), _name(primary)
        self._introduce(replica)
        self._wait_until_all_say(name, "NODES")
        call(replica, "CLUSTER", "REPLICATE", name)
        wait_in_step(replica)
        self._wait_until_all_say(b"slave " + name, "NODES")
        return replica

    def begin_move(self, tag: str) -> Callable[[], RedisServer]:
        """Mark the tag's slot as moving. The result moves its keys, and gives its new primary."""
        slot, source = key_slot(tag.encode()), self.primary_of(tag)
        primaries = [m for m in self.members if m.running and call(m, "ROLE")[0] == b"master"]
        target, *others = (primary for primary in primaries if primary is not source)
        call(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", _name(source))
        call(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", _name(target))

        def finish() -> RedisServer:
            while keys := call(source, "CLUSTER", "GETKEYSINSLOT", slot, 100):
                call(source, "MIGRATE", HOST, target.port, "", 0, 10_000, "KEYS", *keys)
            for primary in (target, source, *others):
                call(primary, "CLUSTER", "SETSLOT", slot, "NODE", _name(target))
            return target

        return finish

    def _start_member(self) -> RedisServer:
        timeout = "--cluster-node-timeout", self._failure_ms, "--cluster-replica-validity-factor", 0
        return self._start("--cluster-enabled", "yes", *timeout, *SYNC_AT_ONCE)

    def _introduce(self, member: RedisServer) -> None:
        for other in self.members:
            call(member, "CLUSTER", "MEET", HOST, other.port)
        self.members.append(member)

    def _wait_until_all_say(self, text: bytes, about: str) -> None:
        eventually_sync(lambda: all(text in call(m, "CLUSTER", about) for m in self.members))


def _name(member: RedisServer) -> bytes:
    name: bytes = call(member, "CLUSTER", "MYID")
    return name
