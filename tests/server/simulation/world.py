"""Three real nodes and their guests, on a simulated store and in virtual time."""

import asyncio
import itertools
from dataclasses import replace
from random import Random
from unittest.mock import patch

from hopstar_engine.bots import choose_move
from hopstar_protocol import requests
from hopstar_server.limits import Limits
from hopstar_server.node import context
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.node import Node
from tests.server.simulation.guest import Guest
from tests.server.simulation.ledger import Ledger
from tests.server.simulation.store import Backend, SimulatedStore
from tests.server.simulation.virtual_time import VirtualLoop

NODES = 3
GUESTS = ("Ann", "Ben", "Cho", "Dai")
_DAY_MS = 86_400_000


class World:
    def __init__(self, seed=0, repair_seconds=3600):
        self._limits = replace(Limits.lifted(), repair_seconds=repair_seconds)
        self.loop = VirtualLoop()
        self.chance = Random(seed)
        self.ledger = Ledger()
        self.backend = Backend(self.loop, self.chance, self.ledger)
        self._tasks = set()
        self._names = (f"node {number}" for number in itertools.count())
        self._patches = (
            patch("hopstar_server.node.rooms.log.logger"),
            patch("hopstar_server.node.repair.logger"),
            patch.object(context.log, "error", self._logged),
        )
        for change in self._patches:
            change.start()
        self.loop.set_exception_handler(lambda _, report: self.ledger.violations.append(report))
        self.nodes = [self._start_node() for _ in range(NODES)]
        self.guests = [Guest(name, self) for name in GUESTS]
        for guest, node in zip(self.guests, itertools.cycle(self.nodes)):
            guest.connect(node)

    def close(self):
        for store in self.backend.stores:
            store.cut_off()
        for node in self.nodes:
            node.context.draining = True
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.loop.run_until_complete(asyncio.wait(tasks))
        self.loop.close()
        for change in self._patches:
            change.stop()

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    def spawn(self, work):
        task = self.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def move(self, guest, code):
        view = guest.views[code]
        move = self._best(self.ledger.commits[view.mark].games[-1])
        return guest.ask(requests.Move, room=code, ply=view.ply, move=move, seq=view.seq)

    def replace_node(self, number, drain):
        """Kill or drain a node and start another. Its guests go to any node."""
        old, self.nodes[number] = self.nodes[number], self._start_node()
        self.spawn(self._end_node(old, drain))

    async def choose(self, state, level, payer):
        await asyncio.sleep(0.01 + self.backend.delay())
        return self._best(state)

    def _best(self, state):
        return choose_move(state, "easy", seed=self.chance.getrandbits(16))

    def _start_node(self):
        store, lifetimes = SimulatedStore(self.backend), Lifetimes(_DAY_MS, _DAY_MS, _DAY_MS)
        node = Node(Context(store, self, self._limits, lifetimes, next(self._names)))
        self.loop.call_soon(node.start)
        return node

    async def _end_node(self, node, drain):
        watched = node.begin_drain()
        for guest in self.guests:
            if guest.link and guest.link.node is node:
                guest.connect(self.chance.choice(self.nodes))
        if drain:
            await asyncio.sleep(0)
            await node.finish_drain(watched)
        await node.context.store.close()
        await node.close()

    def _reap(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self._logged("a request failed", task.exception())

    def _logged(self, message, exc_info):
        self.ledger.violations.append(f"{message}: {exc_info!r}")
