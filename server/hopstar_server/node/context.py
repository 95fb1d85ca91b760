"""What all the rooms of a node share."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Coroutine
from dataclasses import InitVar, dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

import structlog

from hopstar_engine import State
from hopstar_server.archive.client import Archive
from hopstar_server.limits import Limits
from hopstar_server.node.archiving.pairing import Pairing
from hopstar_server.node.policy import CurrentPolicy
from hopstar_server.node.repair import LogRepair
from hopstar_server.node.sharing import SharedRuns
from hopstar_server.node.workers.jobs import Jobs
from hopstar_server.store.contract import Store, Unavailable, Unreadable

log = structlog.get_logger()

Result = TypeVar("Result")

_HOUR_MS = 3_600_000


class Lifetimes(NamedTuple):
    """How long after its last event a room is kept, in milliseconds."""

    waiting: int
    playing: int
    ended: int
    slow: int = 180 * 24 * _HOUR_MS
    archived: int | None = None
    """How long the archive keeps a game that has ended. None is for good."""

    def of(self, status: str, pace: str) -> int:
        if status == "playing":
            return self.slow if pace == "slow" else self.playing
        return self.ended if status == "ended" else self.waiting

    @property
    def revived(self) -> int:
        """How long an archived game stays in the live store after somebody has opened it."""
        return min(self.ended, 6 * _HOUR_MS)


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
    archive: InitVar[Archive | None] = None
    adopt_archive: InitVar[bool] = False
    push_origins: Collection[str] = ()
    """The push services that the host allows besides the known ones."""
    draining: bool = False
    tasks: set[asyncio.Task[Any]] = field(default_factory=set)
    jobs: Jobs = field(init=False)
    repair: LogRepair = field(init=False)
    pairing: Pairing = field(init=False)
    policy: CurrentPolicy = field(init=False)
    publishing: SharedRuns[None] = field(init=False)
    published: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when this node has changed an alias or rights, so that its connections learn at once."""

    def __post_init__(self, archive: Archive | None, adopt_archive: bool) -> None:
        self.pairing = Pairing(self.store, archive, adopt_archive)
        self.policy = CurrentPolicy(self.store)
        self.publishing = SharedRuns(self.spawn)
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
