"""What all the queries about tournaments share: reading one, and noting that it has changed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, delete, select, update

from hopstar_protocol.tournaments import Terms
from hopstar_server.archive import rights
from hopstar_server.archive.database import next_version, reads
from hopstar_server.archive.tables.tournaments import (
    entrants,
    pairings,
    tournament_requests,
    tournaments,
)
from hopstar_server.archive.tournament_rows import Entrant, Pairing, Record, unknown_tournament

AnyRow = Row[*tuple[Any, ...]]


@reads
def read(db: Connection, code: str, known: int | None = None) -> Record | None:
    """None if its version is the `known` one.

    The version is read first, so the rest may be newer than it says, but is never older.
    """
    row = find(db, code)
    if row.version == known:
        return None
    columns = (entrants.c[name] for name in Entrant.__struct_fields__)
    people = select(*columns).where(entrants.c.tournament == code).order_by(entrants.c.number)
    table = pairings.c
    tables = select(pairings).where(table.tournament == code, table.round <= row.paired)
    fields = {name: value for name, value in row._asdict().items() if hasattr(Record, name)}
    fields["terms"] = terms_of(row)
    return Record(
        **fields,
        entrants={one.number: Entrant(*one) for one in db.execute(people)},
        pairings=tuple(map(pairing_of, db.execute(tables.order_by(table.round, table.number)))),
    )


def find(db: Connection, code: str) -> AnyRow:
    row = db.execute(select(tournaments).where(tournaments.c.tournament == code)).first()
    if row is None:
        raise unknown_tournament()
    return row


def terms_of(row: AnyRow) -> Terms:
    return msgspec.json.decode(row.terms, type=Terms)


def pairing_of(row: AnyRow) -> Pairing:
    seats, forfeits = (tuple(msgspec.json.decode(text)) for text in (row.seats, row.forfeits))
    places = tuple(msgspec.json.decode(row.places)) if row.places else None
    return Pairing(
        row.round, row.number, row.room, seats, places, forfeits, row.corrected, row.ended_at
    )


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def put(db: Connection, code: str, **values: object) -> None:
    db.execute(update(tournaments).where(tournaments.c.tournament == code).values(values))


def change(db: Connection, row: AnyRow, now: int, **values: object) -> None:
    """Give it a new version with these values, and have a director look at it."""
    due_at = None if values.get("status", row.status) == "ended" else 0
    version = next_version(tournaments.c.version, now)
    put(db, row.tournament, version=version, due_at=due_at, **values)


def order(db: Connection, row: AnyRow, now: int, **values: object) -> None:
    """A change that its rooms must follow."""
    change(db, row, now, orders=tournaments.c.orders + 1, visit_at=0, **values)


def close(db: Connection, row: AnyRow, now: int) -> None:
    """End it, as soon as its games have been ended as they stand."""
    order(db, row, now, closing=True, bell=row.paired, paused_at=None, waiting_for=None)


def touch_everybody(db: Connection, row: AnyRow, now: int) -> None:
    entered = select(entrants.c.player).where(entrants.c.tournament == row.tournament)
    rights.touch(db, [row.organiser, *db.scalars(entered)], now)


def remove(db: Connection, which: ColumnElement[bool], now: int) -> None:
    rows: Sequence[AnyRow] = db.execute(select(tournaments).where(which)).all()
    for row in rows:
        if row.status != "ended":
            touch_everybody(db, row, now)
        for table in tournaments, entrants, pairings, tournament_requests:
            db.execute(delete(table).where(table.c.tournament == row.tournament))
