"""Breaking the run's own processes and sockets, and putting each right again."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from bench.chaos.witness import Witness
from tests.support.process import Process

KINDS = ("node killed", "node drained", "node frozen", "Redis killed", "sockets cut")

_LONGEST_DOWN_SECONDS = 1.0
# Past 4 s the clients give a silent node up, so freezes fall on both sides of that.
_LONGEST_FREEZE_SECONDS = 6.0
_SHARE_CUT = 0.25


class Fault(NamedTuple):
    """`luck`, from 0 to 1, sets how long it lasts or whom it strikes."""

    kind: str
    node: int
    luck: float


def schedule(seed: int, nodes: int) -> Iterator[Fault]:
    """Each kind once in every round, in a shuffled order."""
    chance = Random(f"{seed} faults")
    while True:
        for kind in chance.sample(KINDS, len(KINDS)):
            yield Fault(kind, chance.randrange(nodes), chance.random())


class Saboteur:
    """Faults overlap, but a process suffers one at a time."""

    def __init__(
        self, redis: Process, nodes: Sequence[Process], clients: Sequence[Witness]
    ) -> None:
        self.done: Counter[str] = Counter()
        self._redis = redis
        self._nodes = nodes
        self._clients = clients
        self._mending: dict[Process, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return not all(task.done() for task in self._mending.values())

    async def inflict(self, fault: Fault) -> None:
        """Return once the fault has begun."""
        if fault.kind == "sockets cut":
            count = max(1, round(len(self._clients) * _SHARE_CUT))
            for client in Random(fault.luck).sample(self._clients, count):
                client.cut_socket()
        else:
            target = self._redis if fault.kind == "Redis killed" else self._nodes[fault.node]
            await self._mended(target)
            self._mending[target] = asyncio.create_task(_break(target, fault))
        self.done[fault.kind] += 1

    async def all_mended(self) -> None:
        await asyncio.gather(*map(self._mended, list(self._mending)))

    async def _mended(self, target: Process) -> None:
        # Shielded, or a thread could start a process after the run had closed them all.
        if target in self._mending:
            await asyncio.shield(self._mending[target])


async def _break(target: Process, fault: Fault) -> None:
    if fault.kind == "node frozen":
        target.freeze()
        await asyncio.sleep(fault.luck * _LONGEST_FREEZE_SECONDS)
        target.thaw()
        return
    end: Callable[[], object] = target.terminate if fault.kind == "node drained" else target.kill
    await asyncio.to_thread(end)
    await asyncio.sleep(fault.luck * _LONGEST_DOWN_SECONDS)
    await asyncio.to_thread(target.start)
