"""The loops that keep the archive current. Every node runs them, and none depends on another."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import structlog

from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.archive.rows import ArchiveDown
from hopstar_server.node.archiving import aliases
from hopstar_server.node.archiving.eraser import Eraser
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.archiving.pusher import Pusher
from hopstar_server.node.archiving.scheduler import Scheduler
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.live_room import Hold
from hopstar_server.node.tournaments.director import Director

log = structlog.get_logger()

# The archive's process takes most of a second to start, which the first games should not feel.
_START_SECONDS = 0.5
# Much of the cost is for each batch, so they are as far apart as a list that lags under 2 s allows.
_MARKS_SECONDS = 1.0
_CHORES_SECONDS = 5
_RECONCILE_MS = 3_600_000


class ArchiveService:
    def __init__(
        self, context: Context, hold: Callable[[str], Hold], attendance: Attendance
    ) -> None:
        self._context = context
        scheduler = Scheduler(context, hold)
        self.follower = Follower(
            context,
            scheduler.settle_soon,
            on_notices=lambda: self._pusher.wake(),
            on_results=lambda: self.director.wake(),
        )
        self.director: Director = Director(context, hold, attendance, self.follower)
        self.eraser = Eraser(context, hold, self.follower)
        self._pusher: Pusher = Pusher(context, hold, self.follower)
        self._cause: str | None = None
        self._reconciled: tuple[int, int] | None = None
        self._reconcile_at = 0

    def start(self) -> None:
        chores = partial(asyncio.sleep, _CHORES_SECONDS)
        for work, wait in (
            (self._follow, partial(asyncio.sleep, _MARKS_SECONDS)),
            (self._pusher.send_due, self._pusher.wait),
            (self.director.work_off, self.director.wait),
            (self._check, chores),
            (self.eraser.work_off, chores),
            (self._reconcile, chores),
        ):
            self._context.spawn(self._repeat(work, wait))

    async def _repeat(
        self, work: Callable[[], Awaitable[None]], wait: Callable[[], Awaitable[None]]
    ) -> None:
        await asyncio.sleep(_START_SECONDS)
        while not self._context.draining:
            try:
                # Whatever an outage leaves undone is found again the next time.
                with suppress(Refusal):
                    await work()
            except Exception:
                log.exception("work for the archive failed")
            await wait()

    async def _follow(self) -> None:
        while await self.follower.follow_marks():
            pass

    async def _check(self) -> None:
        """Publish any aliases that a node left behind, and tell the operator of an outage."""
        pairing = self._context.pairing
        metrics.ARCHIVE_UP.set_function(lambda: self._cause is None and not pairing.is_foreign)
        try:
            await pairing.check()
            await aliases.publish(self._context, await pairing.open())
        except ArchiveDown as down:
            if self._cause is None:
                log.error("the archive is down", cause=down.cause)
            self._cause = down.cause
        else:
            if self._cause is not None:
                log.info("the archive is back")
            self._cause = None

    async def _reconcile(self) -> None:
        """At the start, when the store may have lost something, and on one node every hour."""
        context, store = self._context, self._context.store
        archive = await context.pairing.open()
        losses = context.pairing.adoptions, store.repair.restarts if store.repair else 0
        if losses == self._reconciled:
            if store.now() < self._reconcile_at:
                return
            if await store.claims.claim("reconcile", context.name, _RECONCILE_MS) != context.name:
                self._reconcile_at = store.now() + _RECONCILE_MS
                return
        await aliases.publish_again(context, archive)
        async for _ in self.follower.mark_unfollowed(archive):
            pass
        while await archive.upkeep.drop_old(store.now(), context.lifetimes.archived):
            pass
        await archive.operators.drop_old(store.now())
        self._reconciled = losses
        self._reconcile_at = store.now() + min(
            _RECONCILE_MS, context.lifetimes.archived or _RECONCILE_MS
        )
