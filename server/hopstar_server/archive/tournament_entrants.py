"""Entering a tournament, and going out of it."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, func, select, update

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import rights
from hopstar_server.archive.database import upsert
from hopstar_server.archive.tables.tournaments import entrants
from hopstar_server.archive.tournament_rows import ACTIVE
from hopstar_server.archive.tournament_state import AnyRow, change, order

ENTRIES = 1024
"""The most who may ever have entered, as those who leave stay in the standings."""


def find(db: Connection, code: str, player: str) -> AnyRow | None:
    theirs = entrants.c.tournament == code, entrants.c.player == player
    return db.execute(select(entrants).where(*theirs)).first()


def space(db: Connection, row: AnyRow) -> int:
    """How many more may enter."""
    counts = select(func.count(), func.count().filter(entrants.c.status.in_(ACTIVE)))
    ever, active = db.execute(counts.where(entrants.c.tournament == row.tournament)).one()
    return max(0, min(int(row.capacity) - active, ENTRIES - ever))


def full(row: AnyRow) -> Refusal:
    message = f"A {row.system.replace('_', ' ')} takes up to {row.capacity} players."
    return Refusal("not_allowed", message, "tournament_full")


def enter(db: Connection, row: AnyRow, names: Mapping[str, str | None], now: int) -> None:
    """Add these players, or bring them back, under these names."""
    known = select(entrants.c.player, entrants.c.number)
    numbers = dict(db.execute(known.where(entrants.c.tournament == row.tournament)).all())
    new = [player for player in names if player not in numbers]
    first = max(numbers.values(), default=0) + 1
    fresh = {"status": "in", "forfeits": 0, "free_at": now}
    rows = [
        {"tournament": row.tournament, "number": number, "player": player, "name": names[player]}
        for number, player in enumerate(new, first)
    ]
    upsert(db, entrants, [one | fresh | {"starter": False} for one in rows])
    for player in names.keys() & numbers.keys():
        put(db, row.tournament, numbers[player], name=names[player], **fresh)
    rights.touch(db, names, now)
    change(db, row, now, active_at=now if row.status == "waiting" else row.active_at)


def withdraw(db: Connection, row: AnyRow, entrant: AnyRow, status: str, now: int) -> None:
    """Any game that they have in play is forfeited."""
    # A club's member needs the row to stay out, and so does whoever was removed.
    if not row.paired and (status == "gone" or (status == "left" and not row.club)):
        same = entrants.c.tournament == row.tournament, entrants.c.number == entrant.number
        db.execute(delete(entrants).where(*same))
    else:
        put(db, row.tournament, entrant.number, status=status)
    rights.touch(db, [entrant.player], now)
    order(db, row, now)


def put(db: Connection, code: str, number: int, **values: object) -> None:
    same = entrants.c.tournament == code, entrants.c.number == number
    db.execute(update(entrants).where(*same).values(values))
