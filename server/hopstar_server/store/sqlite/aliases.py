"""Aliases in SQLite: a row for each device, numbered anew whenever it is set."""

import sqlite3

from hopstar_server.store.contract import AliasStore
from hopstar_server.store.sqlite.database import Database


def all_aliases(db: sqlite3.Connection) -> list[tuple[str, str, int]]:
    """Each device, its player and the version. A blocking call."""
    return db.execute("SELECT device, player, version FROM aliases").fetchall()


class SqliteAliases(AliasStore):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._db = database.tables.db

    async def get(self, device: str) -> str | None:
        query = "SELECT player FROM aliases WHERE device = ?"
        row = await self._database.run(lambda: self._db.execute(query, (device,)).fetchone())
        return row[0] if row else None

    async def put(self, device: str, player: str, version: int) -> None:
        query = (
            "REPLACE INTO aliases (device, player, version) SELECT :device, :player, :version"
            " WHERE NOT EXISTS"
            " (SELECT 1 FROM aliases WHERE device = :device AND version >= :version)"
        )
        values = {"device": device, "player": player, "version": version}
        await self._database.write(lambda: self._db.execute(query, values).rowcount)

    async def changed(self, since: int | None) -> tuple[int, list[str]]:
        def work() -> tuple[int, list[str]]:
            (cursor,) = self._db.execute("SELECT coalesce(max(change), 0) FROM aliases").fetchone()
            query = "SELECT device FROM aliases WHERE change > ? ORDER BY change"
            rows = self._db.execute(query, (cursor if since is None else since,))
            return cursor, [device for (device,) in rows]

        return await self._database.run(work)
