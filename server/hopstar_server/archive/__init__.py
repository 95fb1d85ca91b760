"""Lasting data, on SQLite or PostgreSQL: players, games, clubs, tournaments and reports.

The queries run in a process of their own, which a node calls through `client.Archive`. So neither
a slow query nor SQLAlchemy's own work ever holds up a move.
"""

FILE_NAME = "archive.sqlite3"

REVISION = "4"
"""The last migration."""


def is_newer(revision: str) -> bool:
    return not (revision.isdecimal() and int(revision) <= int(REVISION))
