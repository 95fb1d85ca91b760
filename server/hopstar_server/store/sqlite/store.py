"""The store, on SQLite. There is no other node, so nothing is published or leased to others."""

from collections.abc import Sequence
from pathlib import Path

from hopstar_server.store.contract import (
    ChatStore,
    ClaimStore,
    Listener,
    LobbyStore,
    LogStore,
    PresenceStore,
    Store,
    Tip,
)
from hopstar_server.store.sqlite.database import Database, now


class SqliteStore(Store):
    def __init__(self, folder: Path) -> None:
        self._database = database = Database(folder)
        self.log = _Log(database)
        self.presence = _NoOtherNodes()
        self.chat = _Chat(database)
        self.lobby = _LobbyInMemory()
        self.claims = _Claims(database)
        self.repair = None

    async def open(self) -> None:
        self._database.open()

    async def close(self) -> None:
        await self._database.close()

    @property
    def ready(self) -> bool:
        return self._database.health.up

    def now(self) -> int:
        return now()

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        health = self._database.health
        if health.up:
            # If the machine has just woken from sleep, record that before a player loses on time.
            health.answered(now())
        return health.outages

    def subscribe(self, room: str, listener: Listener) -> None:
        pass

    def unsubscribe(self, room: str) -> None:
        pass


class _Part:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._tables = database.tables


class _Log(_Part, LogStore):
    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        return await self._database.write(
            lambda: self._tables.append(room, tip, entries, ttl_ms, now())
        )

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        return await self._database.run(lambda: self._tables.read(room, tip, now()))


class _Chat(_Part, ChatStore):
    async def add(self, room: str, key: bytes, line: bytes) -> None:
        await self._database.write(lambda: self._tables.say(room, key, line, now()))

    async def recent(self, room: str) -> list[bytes]:
        rows = await self._database.run(lambda: self._tables.chat(room, now()))
        return [line for _, line in rows]


class _Claims(_Part, ClaimStore):
    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        return await self._database.write(
            lambda: self._tables.claim(name, value, ttl_ms, stale, now())
        )


class _NoOtherNodes(PresenceStore):
    async def report(self, room: str, presence: bytes | None, lease_ms: int) -> list[bytes]:
        return []


class _LobbyInMemory(LobbyStore):
    def __init__(self) -> None:
        self._rooms: dict[str, tuple[int, bytes, int]] = {}
        """Each room's rank, listing and end of lease."""

    async def put(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        if listing is None:
            self._rooms.pop(room, None)
        else:
            self._rooms[room] = rank, listing, now() + lease_ms

    async def page(self, offset: int, count: int) -> tuple[list[bytes], int]:
        at = now()
        self._rooms = {room: kept for room, kept in self._rooms.items() if kept[2] > at}
        ranked = sorted(self._rooms.values(), reverse=True)
        return [listing for _, listing, _ in ranked[offset : offset + count]], len(ranked)
