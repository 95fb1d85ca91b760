"""Putting back what the store has lost, from the entries that this node has lately seen.

A failover or a restart can lose a store's last writes. So a node keeps the stored bytes of each
room's recent entries, also after the room has closed. When the store's log turns out to be a
prefix of that, the node appends the rest. The append is conditional like any other, so nodes may
repair at once, and the digests stay the same, so clients notice nothing.
"""

import asyncio
from contextlib import suppress

import structlog
from msgspec import Struct

from hopstar_server import metrics
from hopstar_server.limits import Limits
from hopstar_server.store.contract import (
    EMPTY,
    HEAD_BYTES,
    Store,
    Tip,
    Unavailable,
    Unreadable,
)

logger = structlog.get_logger()

_ROOMS_AT_ONCE = 64
_RETRY_SECONDS = 0.1
_POLL_SECONDS = 1


class _Tail(Struct, gc=False):
    """The last entries of a log, which follow `base` and end at `tip`."""

    base: Tip
    tip: Tip
    entries: list[bytes]
    expires_at: int
    restarts: int
    """The store's count of restarts when it was last known to have this log."""
    old_seq: int = 0
    """The entries up to this one were here at the last pruning, and go at the next."""

    def after(self, tip: Tip) -> list[bytes] | None:
        """The entries after `tip`, or None if it is not one of this tail's."""
        count = tip.seq - self.base.seq
        if not 0 <= count <= len(self.entries):
            return None
        head = self.entries[count - 1][:HEAD_BYTES] if count else self.base.head
        return self.entries[count:] if head == tip.head else None


class LogRepair:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._tails: dict[str, _Tail] = {}
        self._bytes_since_pruning = 0

    def keep(self, code: str, before: Tip, data: bytes, tip: Tip, at: int, ttl_ms: int) -> None:
        """Remember the entry `data`, which takes a log from `before` to `tip`."""
        tail = self._tails.get(code)
        if tail is None or tail.tip != before:
            store = self._store.repair
            if store is None or at < self._store.now() - self._limits.repair_seconds * 1000:
                return
            if tail and (tip.seq <= tail.base.seq or tail.after(tip) is not None):
                return
            tail = self._tails[code] = _Tail(before, before, [], 0, store.restarts)
        tail.entries.append(data)
        tail.tip, tail.expires_at = tip, at + ttl_ms
        self._bytes_since_pruning += len(data)

    def forget(self, code: str) -> None:
        self._tails.pop(code, None)

    async def ensure(self, code: str, tip: Tip) -> bool:
        """Repair the log if need be. True if it is then known to contain `tip`."""
        await self.check(code)
        tail = self._tails.get(code)
        return tail is not None and tail.after(tip) is not None

    async def check(self, code: str) -> None:
        """See that the store has the room's tail: repair the log, or else drop the tail."""
        store = self._store.repair
        while store and (tail := self._tails.get(code)):
            tip, restarts = tail.tip, store.restarts
            found = await store.locate(code, tip)
            if self._tails.get(code) is not tail:
                continue
            if found == tip:
                tail.restarts = restarts
                return
            ttl_ms = tail.expires_at - self._store.now()
            # A server that has run all along loses no log, so that one was deleted or has expired.
            is_gone = found == EMPTY and (tail.restarts == store.restarts or ttl_ms <= 0)
            if found is None or is_gone:
                self.forget(code)
            elif (missing := tail.after(found)) is None:
                logger.error("log cannot be repaired", room=code, had=tip.seq, has=found.seq)
                metrics.REPAIRS.labels("failed").inc()
                self.forget(code)
            elif missing and await store.restore(code, found, missing, max(1, ttl_ms)):
                logger.warning("log repaired", room=code, entries=len(missing))
                metrics.REPAIRS.labels("repaired").inc()

    async def repair_after_restarts(self) -> None:
        store, known = self._store.repair, 0
        while store:
            await store.wait_for_restart(known)
            known, unchecked = store.restarts, list(self._tails)
            while (unchecked := await self._check_each(unchecked)) and store.restarts == known:
                await asyncio.sleep(_RETRY_SECONDS)

    async def prune_regularly(self) -> None:
        """An entry goes at the second pruning after it came, so it stays for one period or two."""
        while self._store.repair:
            seconds = self._limits.repair_seconds
            while seconds > 0 and self._bytes_since_pruning < self._limits.repair_bytes / 2:
                await asyncio.sleep(min(seconds, _POLL_SECONDS))
                seconds -= _POLL_SECONDS
            self._bytes_since_pruning = 0
            await self._prune()

    async def _prune(self) -> None:
        """Only what the store is seen to have is dropped, so an outage ages nothing."""
        tails = dict(self._tails)
        unchecked = set(await self._check_each(list(tails)))
        for code, tail in tails.items():
            if code in unchecked or self._tails.get(code) is not tail:
                continue
            if (count := tail.old_seq - tail.base.seq) > 0:
                tail.base = Tip(tail.old_seq, tail.entries[count - 1][:HEAD_BYTES])
                del tail.entries[:count]
            tail.old_seq = tail.tip.seq
            if not tail.entries:
                self.forget(code)

    async def _check_each(self, codes: list[str]) -> list[str]:
        """Gives those for which the store did not answer."""
        unchecked = []

        async def check(code: str) -> None:
            try:
                with suppress(Unreadable):
                    await self.check(code)
            except Unavailable:
                unchecked.append(code)

        for first in range(0, len(codes), _ROOMS_AT_ONCE):
            await asyncio.gather(*map(check, codes[first : first + _ROOMS_AT_ONCE]))
        return unchecked
