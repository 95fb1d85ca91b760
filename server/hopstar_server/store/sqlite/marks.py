"""Marks in SQLite: a row for each, with the time from which it can be taken."""

import secrets
import sqlite3

from hopstar_server.store.contract import Mark, MarkStore
from hopstar_server.store.sqlite.database import Database, now


def mark_changed(db: sqlite3.Connection, room: str) -> None:
    """A blocking call, inside the transaction that changed the room."""
    db.execute(
        "INSERT INTO marks VALUES (:room, :now, NULL)"
        " ON CONFLICT (room) DO UPDATE SET due_at = min(due_at, :now), lease = NULL",
        {"room": room, "now": now()},
    )


class SqliteMarks(MarkStore):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._db = database.tables.db

    async def add(self, room: str) -> None:
        await self._database.write(lambda: mark_changed(self._db, room))

    async def take(self, count: int, lease_ms: int) -> list[Mark]:
        def work() -> list[Mark]:
            query = "SELECT room FROM marks WHERE due_at <= ? ORDER BY due_at LIMIT ?"
            rooms = [room for (room,) in self._db.execute(query, (now(), count))]
            lease, until = secrets.token_hex(8), now() + lease_ms
            query = "UPDATE marks SET due_at = ?, lease = ? WHERE room = ?"
            self._db.executemany(query, [(until, lease, room) for room in rooms])
            return [Mark(room, lease) for room in rooms]

        return await self._database.write(work)

    async def finish(
        self, mark: Mark, due_at: int | None = None, ttl_ms: int | None = None
    ) -> bool:
        def work() -> bool:
            query = "DELETE FROM marks WHERE room = ? AND lease = ?"
            if not self._db.execute(query, (mark.room, mark.lease)).rowcount:
                return False
            if due_at is not None:
                self._db.execute("INSERT INTO marks VALUES (?, ?, NULL)", (mark.room, due_at))
            if ttl_ms is not None:
                self._database.tables.set_life(mark.room, ttl_ms, now())
            return True

        return await self._database.write(work)
