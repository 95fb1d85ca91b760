"""This node's copy of one room's log, and the only way to add to it.

Requests may interleave freely, with no lock: an append succeeds only if the log still ends where
it did when the decision was made, and entries are applied with no `await` between them.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

import structlog

from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.node.archiving.pairing import NoArchive
from hopstar_server.node.context import Context
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.room import deadlines, erasing, events, gathering, play, state
from hopstar_server.room.environment import Environment
from hopstar_server.room.repeats import Effect
from hopstar_server.room.state import Room
from hopstar_server.store.contract import EMPTY, Unreadable

logger = structlog.get_logger()

# The follower shortens this once the archive has the game.
_UNTIL_ARCHIVED_MS = 365 * 86_400_000

Decision = Callable[[Room, Environment], list[events.Event]]


class Observer(Protocol):
    def on_entry(self, entry: Entry) -> None:
        """This entry has just been applied."""

    def on_change(self) -> None:
        """A run of entries has been applied."""

    def on_rewind(self) -> None:
        """The copy was replaced, because the store's log has a different history."""

    def on_lost(self, why: Refusal) -> None: ...


class _Nobody:
    def ignore(self, *_: object) -> None:
        pass

    on_entry = on_change = on_rewind = on_lost = ignore


class RoomLog:
    def __init__(
        self, code: str, context: Context, env: Callable[[], Environment], observer: Observer
    ) -> None:
        self.code = code
        self.tip = EMPTY
        self.room: Room | None = None
        self.request_keys: dict[bytes, Effect] = {}
        """The keys of the requests in the log, each with what it did."""
        self._context = context
        self._env = env
        self._observer = observer
        self._life_ms = 0
        """How long the room lasts after an entry, as it stands."""

    def close(self) -> None:
        """Work that is still under way may finish, but tells nobody."""
        self._observer = _Nobody()

    def require_room(self) -> Room:
        if self.room is None:
            raise Refusal("unknown_room", "There is no such room, or it has expired.")
        return self.room

    async def open(self, first: list[events.Event], key: bytes | None = None) -> None:
        """Begin the log with these events, or else read what it already has."""
        if self.room:
            await self.catch_up()
        else:
            await self._context.repair.check(self.code)
        if not self.room and not await self._append(first, key, self._env()):
            await self.catch_up()

    async def revive(self) -> None:
        """Put a game whose room has expired back in the store, if the archive has it."""
        context = self._context
        with suppress(NoArchive):
            archive = await context.pairing.open()
            if packed := await archive.games.log(self.code):
                stored, ttl_ms = entries.unpack(packed), context.lifetimes.revived
                # The mark has it looked at again, in case somebody is being erased from it.
                await context.store.log.append(self.code, EMPTY, stored, ttl_ms, mark=True)
                await self.catch_up()

    async def commit(self, decide: Decision, key: bytes | None = None) -> bool:
        """Append the events that `decide` gives, unless the log already has the request's `key`.

        True if this call appended them.
        """
        # The usual case takes one round trip: if this copy is behind, the append simply fails.
        unread = self._env()
        decided = self._decide_unread(decide, key, unread)
        if decided and await self._append(decided, key, unread):
            return True
        while True:
            await self.catch_up()
            if env := await self._settle_deadlines():
                # The copy is now current, so a refusal is final.
                decided = [] if key in self.request_keys else decide(self.require_room(), env)
                if not decided or await self._append(decided, key, env):
                    return bool(decided)

    async def catch_up(self) -> None:
        try:
            while not await self._read_tail():
                pass
        except Unreadable as error:
            logger.error("room is unreadable", room=self.code, reason=error.reason)
            self.forget()
            self._observer.on_lost(error)
            raise

    def apply_published(self, after: int, stored: Sequence[bytes]) -> bool:
        """Apply entries that another node published. False if the log must be read instead."""
        if after == self.tip.seq and self.room:
            with suppress(Unreadable):
                self._fold(list(entries.decode(self.tip, stored)))
        last = stored[-1] if stored else b""
        return after + len(stored) == self.tip.seq and last.startswith(self.tip.head)

    def forget(self) -> None:
        self.tip, self.room, self.request_keys = EMPTY, None, {}

    def _decide_unread(
        self, decide: Decision, key: bytes | None, env: Environment
    ) -> list[events.Event]:
        """A refusal or a repeat might come from a stale copy, and no append would reveal that.

        So those give no events, and are decided again after a read.
        """
        room = self.room
        try:
            if room is None or key in self.request_keys or deadlines.overdue(room, env):
                return []
            return decide(room, env)
        except Refusal:
            return []

    async def _settle_deadlines(self) -> Environment | None:
        """Append whatever is overdue, and give the environment in which nothing is any more.

        None means that another append came first.
        """
        while True:
            env = self._env()
            due = deadlines.overdue(self.require_room(), env)
            if not due:
                return env
            if not await self._append(due, None, env):
                return None

    async def _append(
        self, decided: list[events.Event], key: bytes | None, env: Environment
    ) -> bool:
        tip, room, last = self.tip, self.room, decided[-1]
        if room and type(last) is events.Moved:
            # While all are at a live table, its moves concern nobody else, and need no mark.
            mark = _is_followed(room, env)
            ttl_ms = self._ttl(decided) if room.settings.rated else self._life_ms
        else:
            if room and isinstance(last, events.Ended):
                decided = [*decided[:-1], play.note_absent(room, last, env)]
            mark, ttl_ms = True, self._ttl(decided)
        new, stored = entries.encode(tip, decided, env.now, key)
        began = time.perf_counter()
        appended = await self._context.store.log.append(self.code, tip, stored, ttl_ms, mark)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        if not appended:
            metrics.CONFLICTS.inc()
        elif self.tip == tip:
            self._fold(new)
        else:
            await self.catch_up()
        return appended

    def _ttl(self, decided: list[events.Event]) -> int:
        lifetimes, last = self._context.lifetimes, type(decided[-1])
        status = self.room.status if self.room else "waiting"
        if last is events.Ended or status == "ended":
            if self._context.pairing.is_foreign:
                return lifetimes.ended
            return max(lifetimes.ended, _UNTIL_ARCHIVED_MS)
        opened = self.room.opened if self.room else decided[0]
        assert isinstance(opened, events.Opened)
        status = "playing" if last is events.Started else status
        ttl_ms = lifetimes.of(status, opened.settings.pace)
        # A rated game always ends by itself, and must not get away by expiring first.
        if opened.settings.rated and status == "playing":
            return max(ttl_ms, _UNTIL_ARCHIVED_MS)
        return ttl_ms

    async def _read_tail(self) -> bool:
        """Apply the entries past the tip. False if the copy changed so that it must read again."""
        store, repair, tip = self._context.store, self._context.repair, self.tip
        if self.room is None:
            # The room may have been open here before, with entries that the store has since lost.
            await repair.check(self.code)
        tail = await store.log.read(self.code, tip)
        if tail is None:
            if await repair.ensure(self.code, tip):
                return False
            whole = await store.log.read(self.code, EMPTY) or []
            if self.tip == tip:
                self._rewind(list(entries.decode(EMPTY, whole)))
            return False
        read = list(entries.decode(tip, tail))
        passed = [tip, *(entry.tip for entry in read)]
        if self.tip not in passed:
            return False
        self._fold(read[passed.index(self.tip) :])
        return True

    def _fold(self, new: Sequence[Entry]) -> None:
        for entry in new:
            self._apply(entry)
            self._observer.on_entry(entry)
        if new:
            self._observer.on_change()

    def _apply(self, entry: Entry) -> None:
        event, room, tip = entry.event, self.room, entry.tip
        effect: Effect = event
        if room and type(event) is events.Moved:
            room = state.move(room, event, entry.at)
            effect = room.moves
        else:
            room = _after(room, entry)
            self._life_ms = self._context.lifetimes.of(room.status, room.settings.pace)
        self._context.repair.keep(self.code, self.tip, entry.stored, tip, entry.at, self._life_ms)
        self.room, self.tip = room, tip
        if entry.key:
            self.request_keys[entry.key] = effect

    def _rewind(self, whole: list[Entry]) -> None:
        had = self.tip.seq
        self.forget()
        self._context.repair.forget(self.code)
        for entry in whole:
            self._apply(entry)
        if self.room is None:
            self._observer.on_lost(Refusal("unknown_room", "The room has expired."))
            return
        was_erased = any(map(erasing.is_blank, erasing.mentioned(one.event for one in whole)))
        if self.tip.seq < had or not was_erased:
            logger.warning("log came back different", room=self.code, had=had, has=self.tip.seq)
            metrics.REWINDS.inc()
        self._observer.on_rewind()


def _after(room: Room | None, entry: Entry) -> Room:
    if room is None and isinstance(entry.event, events.Opened):
        return state.begin(entry.event, entry.at)
    if room is None or isinstance(entry.event, events.Opened):
        raise Unreadable.damaged()
    return state.apply(room, entry.event, entry.at)


def _is_followed(room: Room, env: Environment) -> bool:
    away = env.away
    return room.is_slow or (bool(away) and any(gathering.is_away(s, away) for s in room.seats))
