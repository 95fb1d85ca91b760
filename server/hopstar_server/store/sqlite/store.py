"""The store, on SQLite. There is no other node, so nothing is published or leased to others."""

from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from hopstar_server.store.contract import (
    LEASE_MS,
    ChatStore,
    ClaimStore,
    Glance,
    Listener,
    LobbyStore,
    LogStore,
    PresenceStore,
    Store,
    Tip,
    Unavailable,
    Unreadable,
)
from hopstar_server.store.sqlite.aliases import SqliteAliases
from hopstar_server.store.sqlite.database import Database, now
from hopstar_server.store.sqlite.marks import SqliteMarks, mark_changed

_SCAN_ROOMS = 500


class SqliteStore(Store):
    def __init__(self, folder: Path) -> None:
        self._database = database = Database(folder)
        self._listeners: dict[str, Listener] = {}
        self.lobby = _LobbyInMemory()
        self.log = _Log(database, self.lobby, self._tell_erased)
        self.marks = SqliteMarks(database)
        self.aliases = SqliteAliases(database)
        self.presence = self._presence = _NoOtherNodes()
        self.chat = _Chat(database, self._tell_erased)
        self.claims = _Claims(database)
        self.repair = None

    async def open(self) -> None:
        self._database.open()

    async def close(self) -> None:
        await self._database.close()

    async def glance(self, rooms: Sequence[str]) -> dict[str, Glance]:
        database, own = self._database, self._presence.own
        try:
            heads = await database.run(lambda: [database.tables.head(one, now()) for one in rooms])
        except Unreadable:
            heads = [b""] * len(rooms)
        except Unavailable:
            return {}
        return {room: Glance(head, own.get(room)) for room, head in zip(rooms, heads, strict=True)}

    async def scrub(self) -> None:
        await self._database.scrub()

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
        self._listeners[room] = listener

    def unsubscribe(self, room: str) -> None:
        self._listeners.pop(room, None)

    def _tell_erased(self, room: str) -> None:
        if (listener := self._listeners.get(room)) is not None:
            listener.on_erased()


class _Part:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._tables = database.tables


class _Log(_Part, LogStore):
    def __init__(
        self, database: Database, lobby: LobbyStore, tell_erased: Callable[[str], None]
    ) -> None:
        super().__init__(database)
        self._lobby = lobby
        self._tell_erased = tell_erased

    async def append(
        self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> bool:
        def work() -> bool:
            appended = self._tables.append(room, tip, entries, ttl_ms, now())
            if appended and mark:
                mark_changed(self._tables.db, room)
            return appended

        return await self._database.write(work)

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        return await self._database.run(lambda: self._tables.read(room, tip, now()))

    async def replace(self, room: str, tip: Tip, entries: Sequence[bytes]) -> bool:
        def work() -> bool:
            if replaced := self._tables.replace(room, tip, entries, now()):
                mark_changed(self._tables.db, room)
            return replaced

        if not await self._database.write(work):
            return False
        if not entries:
            await self._lobby.put(room, None, 0, 0)
        self._tell_erased(room)
        return True

    async def scan(self) -> AsyncIterator[list[str]]:
        last = ""
        while codes := await self._codes_after(last):
            last = codes[-1]
            yield codes

    async def _codes_after(self, last: str) -> list[str]:
        return await self._database.run(lambda: self._tables.codes(last, _SCAN_ROOMS, now()))


class _Chat(_Part, ChatStore):
    def __init__(self, database: Database, tell_erased: Callable[[str], None]) -> None:
        super().__init__(database)
        self._tell_erased = tell_erased

    async def add(self, room: str, key: bytes, line: bytes) -> None:
        await self._database.write(lambda: self._tables.say(room, key, line, now()))

    async def recent(self, room: str) -> list[bytes]:
        rows = await self._database.run(lambda: self._tables.chat(room, now()))
        return [line for _, line in rows]

    async def remove(self, room: str, keys: Sequence[bytes]) -> None:
        await self._database.write(lambda: self._tables.unsay(room, keys))
        self._tell_erased(room)


class _Claims(_Part, ClaimStore):
    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        return await self._database.write(
            lambda: self._tables.claim(name, value, ttl_ms, stale, now())
        )


class _NoOtherNodes(PresenceStore):
    def __init__(self) -> None:
        self.own: dict[str, bytes] = {}

    async def renew(self, lease_ms: int = LEASE_MS) -> None:
        pass

    async def report(self, room: str, presence: bytes | None) -> list[bytes]:
        if presence:
            self.own[room] = presence
        else:
            self.own.pop(room, None)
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

    async def renew(self, rooms: Sequence[str], lease_ms: int) -> list[str]:
        for room in self._rooms.keys() & rooms:
            self._rooms[room] = *self._rooms[room][:2], now() + lease_ms
        return [room for room in rooms if room not in self._rooms]

    async def page(self, offset: int, count: int) -> tuple[list[bytes], int]:
        at = now()
        self._rooms = {room: kept for room, kept in self._rooms.items() if kept[2] > at}
        ranked = sorted(self._rooms.values(), reverse=True)
        return [listing for _, listing, _ in ranked[offset : offset + count]], len(ranked)
