"""Working out every rating again."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, select

from hopstar_protocol.history import GameSummary
from hopstar_server.archive import rating_ledger
from hopstar_server.archive.database import Database, upsert
from hopstar_server.archive.games import count_for_ratings
from hopstar_server.archive.rating_ledger import Tally
from hopstar_server.archive.rows import Game
from hopstar_server.archive.tables import games, logs
from hopstar_server.archive.tables.ratings import rated_seats, ratings

_AT_ONCE = 1000

_seat = rated_seats.c

ReadLog = Callable[[bytes], Game | None]


class Rebuilt(NamedTuple):
    games: int
    added: int
    """The games that the ledger lacked."""
    ratings: int
    changed: int


def rebuild(location: Path | str, read: ReadLog) -> Rebuilt:
    """All or nothing. `read` gives what an archived log comes to, unless it is damaged."""
    with closing(Database(location)) as database, database.transaction(writing=True) as db:
        old = Tally(db.execute(select(ratings)).mappings()).rows
        _replay(db)
        added = _add_from_logs(db, read)
        new = Tally(db.execute(select(ratings)).mappings()).rows
        changed = sum(old.get(key) != new.get(key) for key in old.keys() | new.keys())
        counted = db.scalar(select(func.count(_seat.number.distinct()))) or 0
        return Rebuilt(counted, added, len(new), changed)


def _replay(db: Connection) -> None:
    tally = Tally()
    for first in range(1, (db.scalar(select(func.max(_seat.number))) or 0) + 1, _AT_ONCE):
        seats = []
        for table in rating_ledger.tables(db, _seat.number.between(first, first + _AT_ONCE - 1)):
            tally.meet(table)
            tally.add(table)
            seats += table
        upsert(db, rated_seats, seats)
    db.execute(delete(ratings))
    tally.save(db)


def _add_from_logs(db: Connection, read: ReadLog) -> int:
    counted = select(1).where(_seat.room == games.c.room, _seat.opened_at == games.c.opened_at)
    others = select(games.c.room, games.c.summary).where(
        games.c.status == "ended", ~counted.exists()
    )
    in_order = others.order_by(games.c.updated_at, games.c.room).execution_options(
        yield_per=_AT_ONCE
    )
    decode = msgspec.json.Decoder(GameSummary).decode
    added = 0
    for room in [row.room for row in db.execute(in_order) if decode(row.summary).rated]:
        packed = db.scalar(select(logs.c.log).where(logs.c.room == room))
        if game := packed and read(packed):
            added += count_for_ratings(
                db, [replace(game, summary=replace(game.summary, room=room))]
            )
    return added
