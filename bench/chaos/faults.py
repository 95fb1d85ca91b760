"""Breaking the run's own processes and sockets, and putting each right again."""

import asyncio
import itertools
import os
import signal
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from bench.chaos.setups import Setup
from bench.chaos.tripwire import STEPS, Tripwire
from bench.chaos.witness import Witness
from bench.databases import ARCHIVE_PROCESS, ArchiveSite
from bench.load import usage
from tests.support.proxy import Proxy
from tests.support.server import ServerProcess
from tests.support.waiting import eventually, eventually_sync

_LONGEST_DOWN_SECONDS = 1.0
# Past 4 s the clients give a silent node up, so freezes fall on both sides of that.
_LONGEST_FREEZE_SECONDS = 6.0
# Past 2.4 s a node counts Redis as down, so partitions fall on both sides of that.
_LONGEST_PARTITION_SECONDS = 4.0
# Past 4 s a write to the archive fails, so its outages fall on both sides of that.
_LONGEST_OUTAGE_SECONDS = 6.0
_WAIT_FOR_A_MOVE_SECONDS = 5.0
_WAIT_FOR_A_PAIRING_SECONDS = 120.0
_SHARE_CUT = 0.25


class Fault(NamedTuple):
    """`luck`, from 0 to 1, sets how long it lasts or whom it strikes."""

    kind: str
    node: int
    luck: float


class Node(NamedTuple):
    """`link` carries its connections to Redis, where Redis has one address."""

    process: ServerProcess
    link: Proxy | None


def schedule(seed: int, kinds: Sequence[str], nodes: int) -> Iterator[Fault]:
    """Each kind once in every round, in a shuffled order."""
    chance = Random(f"{seed} faults")
    while True:
        for kind in chance.sample(kinds, len(kinds)):
            yield Fault(kind, chance.randrange(nodes), chance.random())


class Saboteur:
    """Most faults overlap, though a process suffers one at a time. Two kinds come alone.

    One that can lose Redis's last writes needs the nodes that saw them: without those, a loss is
    one of the stated cases. Lost publications come alone because any other fault could make the
    nodes read their logs again, and so hide a node that never does.
    """

    def __init__(
        self,
        redis: Setup,
        archive: ArchiveSite,
        nodes: Sequence[Node],
        clients: Sequence[Witness],
        tripwire: Tripwire | None,
    ) -> None:
        """There is a `tripwire` if there are tournaments."""
        self.done: Counter[str] = Counter()
        self._redis = redis
        self._archive = archive
        self._outage = "PostgreSQL stopped" if archive.postgres else "SQLite locked"
        self._nodes = nodes
        self._clients = clients
        self._mending: dict[object, asyncio.Task[None]] = {}
        self._node_faults: dict[str, Callable[[Node, float], None]] = {
            "node killed": _kill,
            "node drained": _drain,
            "node frozen": _freeze,
            "archive process killed": _kill_archive_process,
        }
        self._tripwire = tripwire
        self._pairing_faults = (
            {"node killed in mid-pairing": _kill, "node frozen in mid-pairing": _outlast}
            if tripwire
            else {}
        )
        self._steps = {kind: itertools.cycle(STEPS) for kind in self._pairing_faults}
        self._lone_faults = dict(redis.lossy_faults)
        if all(node.link for node in nodes):
            self._node_faults["node cut off"] = _cut_off
            self._node_faults["node cut off, then killed"] = _cut_off_and_kill
            self._lone_faults["publications lost"] = self._lose_publications

    @property
    def kinds(self) -> list[str]:
        of_redis = *self._redis.safe_faults, *self._lone_faults
        return [*self._node_faults, "sockets cut", self._outage, *of_redis, *self._pairing_faults]

    @property
    def busy(self) -> bool:
        return not all(task.done() for task in self._mending.values())

    async def inflict(self, fault: Fault, all_move: Callable[[], Awaitable[None]]) -> None:
        """Return once the fault has begun. One that comes alone is seen through to `all_move`."""
        kind, luck = fault.kind, fault.luck
        if kind == "sockets cut":
            self._cut_sockets(luck)
        elif kind == self._outage:
            await self._begin(self._archive, partial(_take_down, self._archive, luck))
        elif kind in self._node_faults:
            node = self._nodes[fault.node]
            await self._begin(node, partial(self._node_faults[kind], node, luck))
        elif kind in self._pairing_faults:
            node = await self._trip(next(self._steps[kind]))
            await self._begin(node, partial(self._pairing_faults[kind], node, luck))
        elif kind in self._redis.safe_faults:
            await self._begin(self._redis, partial(self._redis.safe_faults[kind], luck))
        else:
            await self._until_calm()
            await all_move()
            await self._begin(self._redis, partial(self._lone_faults[kind], luck))
            if kind in self._redis.lossy_faults:
                # Players then come to nodes that know less than they do.
                await asyncio.sleep(2 * luck)
                self._cut_sockets(luck)
            await self._until_calm()
        self.done[kind] += 1
        if kind in self._lone_faults:
            await all_move()

    async def all_mended(self) -> None:
        await asyncio.gather(*map(self._mended, list(self._mending)))

    async def _begin(self, target: object, fault: Callable[[], None]) -> None:
        await self._mended(target)
        self._mending[target] = asyncio.create_task(asyncio.to_thread(fault))

    async def _mended(self, target: object) -> None:
        # Shielded, or a thread could start a process after the run had closed them all.
        if target in self._mending:
            await asyncio.shield(self._mending[target])

    async def _trip(self, step: str) -> Node:
        """The node that has stopped at this step. Raises `TimeoutError` if no round is paired."""
        assert self._tripwire
        # Another fault could wake it, or replace it before it was known by its process id.
        await asyncio.gather(*map(self._mended, self._nodes))
        with self._tripwire.set(step):
            pid = await eventually(self._tripwire.tripped_by, _WAIT_FOR_A_PAIRING_SECONDS)
        return next(node for node in self._nodes if node.process.pid == pid)

    async def _until_calm(self) -> None:
        await self.all_mended()
        for node in self._nodes:
            while not await asyncio.to_thread(node.process.ready):
                await asyncio.sleep(0.1)

    def _cut_sockets(self, luck: float) -> None:
        count = max(1, round(len(self._clients) * _SHARE_CUT))
        for client in Random(luck).sample(self._clients, count):
            client.cut_socket()

    def _lose_publications(self, luck: float) -> None:
        """The nodes stay subscribed, but get each publication under a name that they ignore."""
        links = [node.link for node in self._nodes if node.link]
        for link in links:
            link.rewrite(b"smessage", b"xmessage")
        time.sleep(0.5 + luck)
        for link in links:
            link.stop_rewriting()


def _kill(node: Node, luck: float) -> None:
    node.process.kill()
    _restart(node, luck)


def _drain(node: Node, luck: float) -> None:
    node.process.terminate()
    _restart(node, luck)


def _freeze(node: Node, luck: float) -> None:
    node.process.freeze()
    time.sleep(luck * _LONGEST_FREEZE_SECONDS)
    node.process.thaw()


def _outlast(node: Node, luck: float) -> None:
    """It wakes to finish a round that another node has had time to make in its place."""
    _freeze(node, 1 + luck)


def _cut_off(node: Node, luck: float) -> None:
    """What the node sent meanwhile reaches Redis late, as it can on a real network."""
    assert node.link
    node.link.silence(new_too=True)
    time.sleep(luck * _LONGEST_PARTITION_SECONDS)
    node.link.resume()


def _cut_off_and_kill(node: Node, luck: float) -> None:
    """Whatever it told of without Redis's answer dies with it.

    The cut waits for a move on its way to Redis, and the node still hears of other nodes' moves.
    Otherwise its players might never get a turn, and it would have nothing to tell.
    """
    assert node.link
    trap = node.link.silence_at(b"moved", "up")
    with suppress(TimeoutError):
        eventually_sync(lambda: trap.fired, _WAIT_FOR_A_MOVE_SECONDS)
    # A node may have no players, and the trap must not spring later.
    trap.fired = True
    node.link.silence("up", new_too=True)
    time.sleep(0.5 + luck)
    node.process.kill()
    node.link.cut()
    node.link.resume()
    _restart(node, 0)


def _kill_archive_process(node: Node, luck: float) -> None:
    """It hangs first, so that it dies with calls unanswered. The node starts another."""
    find = partial(usage.children, node.process.pid, ARCHIVE_PROCESS)
    (child, *_) = eventually_sync(find)
    os.kill(child, signal.SIGSTOP)
    time.sleep(0.5 + luck)
    os.kill(child, signal.SIGKILL)


def _take_down(archive: ArchiveSite, luck: float) -> None:
    """PostgreSQL stops as in a crash. SQLite has no server, so another program holds its lock."""
    seconds = 1 + luck * (_LONGEST_OUTAGE_SECONDS - 1)
    if archive.postgres:
        archive.postgres.stop()
        time.sleep(seconds)
        archive.postgres.start()
    else:
        with archive.connect() as db:
            db.execute("BEGIN IMMEDIATE")
            time.sleep(seconds)


def _restart(node: Node, luck: float) -> None:
    time.sleep(luck * _LONGEST_DOWN_SECONDS)
    node.process.start(wait=False)
