"""What all the rooms of a node share."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

import structlog

from hopstar_engine import State
from hopstar_server.limits import Limits
from hopstar_server.node.repair import LogRepair
from hopstar_server.node.workers.jobs import Jobs
from hopstar_server.store.contract import Store, Unavailable, Unreadable

log = structlog.get_logger()

Result = TypeVar("Result")


class Lifetimes(NamedTuple):
    """How long after its last event a room is kept, in milliseconds, by its status."""

    waiting: int
    playing: int
    ended: int


class Cpus(Protocol):
    async def choose(self, state: State, level: str, payer: str) -> str:
        """A move, however long that takes. The work counts against the player `payer`."""

    async def hint(self, state: State) -> tuple[str, float]:
        """A move, ahead of all other work, and the seconds of thinking that it was given."""

    async def advise(self, call: Callable[[], Result]) -> Result:
        """Make a short call for a review, in a warm worker."""


@dataclass
class Context:
    store: Store
    cpus: Cpus
    limits: Limits
    lifetimes: Lifetimes
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    draining: bool = False
    tasks: set[asyncio.Task[Any]] = field(default_factory=set)
    jobs: Jobs = field(init=False)
    repair: LogRepair = field(init=False)

    def __post_init__(self) -> None:
        self.jobs = Jobs(self.limits, self.spawn)
        self.repair = LogRepair(self.store, self.limits)

    def spawn(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        """Run work in the background. If the store fails it, the next sweep makes up for that."""
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Unavailable | Unreadable):
            log.error("background work failed", exc_info=error)
