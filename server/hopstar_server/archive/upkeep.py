"""The archive's own settings, dropping what is old, and what an operator asks of it."""

import secrets

from sqlalchemy import Connection, delete, func, select

from hopstar_server.archive import games, rounds, tables
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Sighting
from hopstar_server.archive.tables import codes, members, settings

_GAMES_AT_ONCE = 500
_SIGHTINGS = 50


@writes
def archive_id(db: Connection) -> str:
    """What a live store knows this archive by. The first call makes it, and the push key."""
    # A private key on the P-256 curve is 32 random bytes.
    first = {"id": secrets.token_hex(8), "push_key": secrets.token_urlsafe(32)}
    rows = [{"name": name, "value": value} for name, value in first.items()]
    upsert(db, settings, rows, overwrite=False)
    return setting.run(db, "id")


@reads
def setting(db: Connection, name: str) -> str:
    return str(db.scalar(select(settings.c.value).where(settings.c.name == name)))


@writes
def drop_old(db: Connection, now: int, keep_games_ms: int | None) -> bool:
    """Drop expired codes, and some games that are past their time. True if there are more."""
    db.execute(delete(codes).where(codes.c.expires_at < now))
    if keep_games_ms is None:
        return False
    rounds.drop_old(db, now - keep_games_ms, now)
    kept = tables.games.c
    old = select(kept.room).where(kept.updated_at < now - keep_games_ms, kept.status == "ended")
    rooms = db.scalars(old.limit(_GAMES_AT_ONCE)).all()
    games.remove.run(db, rooms)
    return len(rooms) == _GAMES_AT_ONCE


@reads
def find(db: Connection, text: str) -> list[Sighting]:
    """The people of the room with this code, or with this id, or with this in their name."""
    one = members.c
    player = games.current_ids(db, [text])[text]
    wanted = (one.player == player) | (one.room == text) | one.name.icontains(text, autoescape=True)
    last = func.max(one.updated_at)
    query = select(one.player, one.name, func.count(), last).group_by(one.player, one.name)
    people = query.where(wanted, ~one.player.startswith("cpu:"))
    return [Sighting(*row) for row in db.execute(people.order_by(last.desc()).limit(_SIGHTINGS))]
