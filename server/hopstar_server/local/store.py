"""The store of a browser's node. Each tab is a node, and they share only the logs."""

import time
from collections.abc import Sequence
from typing import Protocol

from hopstar_protocol.errors import Refusal
from hopstar_server.store.contract import HEAD_BYTES, Listener, Tip, Unavailable


class Logs(Protocol):
    """The browser's database. A log's entries are counted from 1."""

    async def read(self, room: str, first: int) -> list[bytes]: ...

    async def add(self, room: str, first: int, entries: Sequence[bytes]) -> bool:
        """Save all the entries durably, if the log has just `first - 1`. Or raise `NotSaved`."""


class NotSaved(Unavailable):
    """`reason` is `storage_full` or `storage_failed`."""

    def __init__(self, reason: str) -> None:
        Refusal.__init__(self, "unavailable", "This browser could not save the game.", reason)


class LocalLog:
    """No log here is ever rewritten, so its length alone says where it ends."""

    def __init__(self, logs: Logs) -> None:
        self._logs = logs

    async def append(
        self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> bool:
        return await self._logs.add(room, tip.seq + 1, entries)

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        found = await self._logs.read(room, max(tip.seq, 1))
        if not tip.seq:
            return found
        return found[1:] if found and found[0][:HEAD_BYTES] == tip.head else None


class _Alone:
    """Presence and chat, where there is nobody else."""

    async def report(self, room: str, presence: bytes | None) -> list[bytes]:
        return []

    async def recent(self, room: str) -> list[bytes]:
        return []


class LocalStore:
    """Those parts of `Store` that a private table uses."""

    ready = True
    repair = None
    presence = chat = _Alone()

    def __init__(self, logs: Logs) -> None:
        self.log = LocalLog(logs)
        self._listeners: dict[str, Listener] = {}

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        return ()

    def subscribe(self, room: str, listener: Listener) -> None:
        self._listeners[room] = listener
        listener.on_subscribed()

    def unsubscribe(self, room: str) -> None:
        self._listeners.pop(room, None)

    def note_change(self, room: str) -> None:
        """Another tab has added to this log, or removed it."""
        if listener := self._listeners.get(room):
            listener.on_subscribed()
