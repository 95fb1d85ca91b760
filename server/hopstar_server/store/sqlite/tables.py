"""The embedded store's file: its tables, and the statements that run on them."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from hopstar_server.errors import FolderInUse, StartupError
from hopstar_server.store.contract import CHAT_LINES, HEAD_BYTES, Tip

FILE_NAME = "rooms.sqlite3"
FORMAT = 1

_PURGE_ROOMS = 50
_PURGE_ROWS = 1000

_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (room TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX rooms_by_expiry ON rooms (expires_at);
CREATE TABLE entries (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL,
    UNIQUE (room, seq)
);
CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    key BLOB NOT NULL,
    line BLOB NOT NULL,
    UNIQUE (room, key)
);
CREATE TABLE claims (name TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at INTEGER NOT NULL);
CREATE INDEX claims_by_expiry ON claims (expires_at);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

# A version that does not know these tables can still use the file, so they need no new format.
_LATER_TABLES = """
BEGIN;
CREATE TABLE IF NOT EXISTS marks (
    room TEXT PRIMARY KEY,
    due_at INTEGER NOT NULL,
    lease TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS marks_by_due ON marks (due_at);
CREATE TABLE IF NOT EXISTS aliases (
    change INTEGER PRIMARY KEY AUTOINCREMENT,
    device TEXT NOT NULL UNIQUE,
    player TEXT NOT NULL,
    version INTEGER NOT NULL
);
COMMIT;
"""


class Tables:
    """Blocking calls, for one thread at a time. The caller makes the transactions."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        self._undeletable: set[str] = set()
        with ExitStack() as opened:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                opened.callback(_lock(folder).close)
                self.db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                opened.callback(self.db.close)
                self._prepare(path)
            except OSError as error:
                raise StartupError(f"Cannot keep rooms in {folder}: {error.strerror}.") from None
            except sqlite3.Error as error:
                raise StartupError(f"Cannot keep rooms in {path}: {error}.") from None
            self.close = opened.pop_all().close

    def _prepare(self, path: Path) -> None:
        (found,) = self.db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise StartupError(
                f"{path} has format {found}, but this version reads {FORMAT}. Upgrade Hopstar."
            )
        # FULL syncs the journal at each commit, and macOS needs `fullfsync` to mean it.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            self.db.execute(f"PRAGMA {pragma}")
        self.db.execute("PRAGMA busy_timeout=1000")
        self.db.execute("PRAGMA secure_delete=ON")
        if not found:
            self.db.executescript(_SCHEMA)
        self.db.executescript(_LATER_TABLES)
        self.touch()

    def touch(self) -> None:
        """A write that changes nothing, to learn whether writes work."""
        self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, now: int) -> bool:
        if not self._ends_at(room, tip, now):
            return False
        self.db.execute(
            "INSERT INTO rooms VALUES (:room, :at)"
            " ON CONFLICT (room) DO UPDATE SET expires_at = :at",
            {"room": room, "at": now + ttl_ms},
        )
        self._insert(room, tip.seq, entries)
        return True

    def replace(self, room: str, tip: Tip, entries: Sequence[bytes], now: int) -> bool:
        if not (tip.seq and self._ends_at(room, tip, now)):
            return False
        if entries:
            self.db.execute("DELETE FROM entries WHERE room = ?", (room,))
            self._insert(room, 0, entries)
        else:
            self.db.execute("DELETE FROM rooms WHERE room = ?", (room,))
        return True

    def _ends_at(self, room: str, tip: Tip, now: int) -> bool:
        self.db.execute("DELETE FROM rooms WHERE room = ? AND expires_at <= ?", (room, now))
        last = self.db.execute(
            "SELECT seq, substr(CAST(entry AS BLOB), 1, ?) FROM entries"
            " WHERE room = ? ORDER BY seq DESC LIMIT 1",
            (HEAD_BYTES, room),
        ).fetchone()
        return (last or (0, b"")) == (tip.seq, tip.head)

    def _insert(self, room: str, after: int, entries: Sequence[bytes]) -> None:
        rows = [(room, seq, entry) for seq, entry in enumerate(entries, after + 1)]
        self.db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def set_life(self, room: str, ttl_ms: int, now: int) -> None:
        query = "UPDATE rooms SET expires_at = ? WHERE room = ? AND expires_at > ?"
        self.db.execute(query, (now + ttl_ms, room, now))

    def read(self, room: str, tip: Tip, now: int) -> list[bytes] | None:
        rows = self.db.execute(
            "SELECT seq, CAST(entry AS BLOB) FROM entries JOIN rooms USING (room)"
            " WHERE room = ? AND seq >= ? AND expires_at > ? ORDER BY seq",
            (room, tip.seq, now),
        ).fetchall()
        # A row out of its place becomes an empty entry, which reads as damage.
        entries = [entry if seq == n else b"" for n, (seq, entry) in enumerate(rows, tip.seq or 1)]
        if not tip.seq:
            return entries
        return entries[1:] if entries and entries[0][:HEAD_BYTES] == tip.head else None

    def head(self, room: str, now: int) -> bytes:
        """That of the log's last entry, or empty."""
        row = self.db.execute(
            "SELECT CAST(entry AS BLOB) FROM entries JOIN rooms USING (room)"
            " WHERE room = ? AND expires_at > ? ORDER BY seq DESC LIMIT 1",
            (room, now),
        ).fetchone()
        return bytes(row[0][:HEAD_BYTES]) if row else b""

    def say(self, room: str, key: bytes, line: bytes, now: int) -> None:
        self.db.execute(
            "INSERT OR IGNORE INTO chat (room, key, line) SELECT room, ?, ? FROM rooms"
            " WHERE room = ? AND expires_at > ?",
            (key, line, room, now),
        )
        self.db.execute(
            "DELETE FROM chat WHERE id IN"
            " (SELECT id FROM chat WHERE room = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (room, CHAT_LINES),
        )

    def unsay(self, room: str, keys: Sequence[bytes]) -> None:
        query = "DELETE FROM chat WHERE room = ? AND key = ?"
        self.db.executemany(query, [(room, key) for key in keys])

    def chat(self, room: str, now: int) -> list[tuple[bytes, bytes]]:
        return self.db.execute(
            "SELECT CAST(key AS BLOB), CAST(line AS BLOB) FROM chat JOIN rooms USING (room)"
            " WHERE room = ? AND expires_at > ? ORDER BY id",
            (room, now),
        ).fetchall()

    def claim(self, name: str, value: str, ttl_ms: int, stale: str, now: int) -> str:
        query = "SELECT value FROM claims WHERE name = ? AND expires_at > ? AND value != ?"
        if standing := self.db.execute(query, (name, now, stale)).fetchone():
            return str(standing[0])
        self.db.execute("REPLACE INTO claims VALUES (?, ?, ?)", (name, value, now + ttl_ms))
        return value

    def purge(self, now: int) -> bool:
        """Delete some of what has expired, so little that no move waits long behind it.

        False once there is nothing to delete.
        """
        before = self.db.total_changes
        query = "SELECT room FROM rooms WHERE expires_at <= ? LIMIT ?"
        expired = self.db.execute(query, (now, _PURGE_ROOMS + len(self._undeletable))).fetchall()
        for (room,) in expired:
            if room not in self._undeletable and self.db.total_changes < before + _PURGE_ROWS:
                self._delete(room)
        self.db.execute(
            "DELETE FROM claims WHERE name IN"
            " (SELECT name FROM claims WHERE expires_at <= ? LIMIT ?)",
            (now, _PURGE_ROOMS),
        )
        return self.db.total_changes > before

    def _delete(self, room: str) -> None:
        try:
            self.db.execute("DELETE FROM rooms WHERE room = ?", (room,))
        except sqlite3.Error as error:
            # A room on a damaged page would otherwise hold up every purge from now on.
            if is_damage(error):
                self._undeletable.add(room)
            raise

    def rooms(self, now: int) -> Iterator[tuple[str, int]]:
        """Each room that has not expired, with the time that it has left."""
        query = "SELECT room, expires_at - :now FROM rooms WHERE expires_at > :now"
        yield from self.db.execute(query, {"now": now}).fetchall()

    def codes(self, after: str, count: int, now: int) -> list[str]:
        query = "SELECT room FROM rooms WHERE room > ? AND expires_at > ? ORDER BY room LIMIT ?"
        return [room for (room,) in self.db.execute(query, (after, now, count))]

    def scrub(self) -> bool:
        """Rewrite the file and empty its WAL, outside any transaction. False if a reader held on.

        `secure_delete` is not enough: it misses the copies that rows leave behind when they move
        between pages, and whatever was deleted without it.
        """
        self.db.execute("VACUUM")
        busy, _, _ = self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT


def _lock(folder: Path) -> sqlite3.Connection:
    """Keep other servers out, as they would not hear of this one's moves.

    SQLite's locks work on every system and die with the process. A file of their own leaves the
    rooms open to a backup.
    """
    lock = sqlite3.connect(
        folder / "server.lock", timeout=0, isolation_level=None, check_same_thread=False
    )
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        message = f"Another server is using {folder}. Stop it, or choose another --data folder."
        raise FolderInUse(message) from None
    return lock
