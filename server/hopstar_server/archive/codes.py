"""Secrets that are handed out and later shown again: link and recovery codes, and challenges."""

import hashlib
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from hopstar_server.archive.tables import codes


def add(
    db: Connection, secret: str, kind: str, player: str, now: int, expires_at: int | None
) -> None:
    row = {"kind": kind, "player": player, "made_at": now, "expires_at": expires_at}
    db.execute(insert(codes).values(digest=_digest(secret), **row))


def find(db: Connection, secret: str, now: int) -> Row[Any] | None:
    row = db.execute(select(codes).where(codes.c.digest == _digest(secret))).first()
    return row if row and (row.expires_at is None or now < row.expires_at) else None


def revoke(db: Connection, player: str, kind: str) -> None:
    db.execute(delete(codes).where(codes.c.player == player, codes.c.kind == kind))


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
