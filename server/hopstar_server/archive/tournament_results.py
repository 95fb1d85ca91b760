"""What a table's game means for its tournament. It is saved in the same transaction as the game."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, case, select, update

from hopstar_server.archive import rights
from hopstar_server.archive.database import writes
from hopstar_server.archive.rows import Game
from hopstar_server.archive.tables.tournaments import entrants, pairings
from hopstar_server.archive.tournament_rows import ACTIVE, Pairing
from hopstar_server.archive.tournament_state import AnyRow, as_json, change, find, pairing_of

FORFEITS_IN_A_ROW = 2
"""After this many, a player is taken to have left, even with a page still open."""

_Result = tuple[tuple[int, ...], tuple[int, ...]]


def record(db: Connection, games: Sequence[Game]) -> None:
    results = {
        game.summary.room: (game.summary.places, game.forfeits)
        for game in games
        if game.summary.places
    }
    if results:
        found = db.execute(select(pairings).where(pairings.c.room.in_(results))).all()
        now = max(game.read_at for game in games)
        _save(db, [(row, results[row.room]) for row in found if not row.corrected], now)


@writes
def draw_lost(db: Connection, rooms: Sequence[str], now: int) -> None:
    """Nobody wins at a table whose room is gone. If its game does turn up, that counts instead."""
    lost = select(pairings).where(pairings.c.room.in_(rooms), pairings.c.places.is_(None))
    rows = db.execute(lost).all()
    _save(db, [(row, ((1,) * len(pairing_of(row).seats), ())) for row in rows], now)


def put(db: Connection, room: str, result: _Result, **values: object) -> None:
    places, forfeits = map(as_json, result)
    table = update(pairings).where(pairings.c.room == room)
    db.execute(table.values(places=places, forfeits=forfeits, **values))


def _save(db: Connection, results: Sequence[tuple[AnyRow, _Result]], now: int) -> None:
    changed: defaultdict[str, list[tuple[Pairing, _Result]]] = defaultdict(list)
    for row, result in results:
        table = pairing_of(row)
        if (table.places, table.forfeits) != result:
            put(db, row.room, result, ended_at=table.ended_at or now)
            changed[row.tournament].append((table, result))
    for code, tables in changed.items():
        row = find(db, code)
        new = [(table, forfeits) for table, (_, forfeits) in tables if table.places is None]
        _release(db, code, new, now)
        change(db, row, now, active_at=max(now, row.active_at) if new else row.active_at)


def _release(
    db: Connection, code: str, ended: Sequence[tuple[Pairing, tuple[int, ...]]], now: int
) -> None:
    """Free the players of these tables, each of which comes with its forfeited seats."""
    entrant = entrants.c
    sat = {number for table, _ in ended for number in table.seats if number}
    missed = {table.seats[seat] for table, forfeits in ended for seat in forfeits}
    theirs = update(entrants).where(entrant.tournament == code)
    in_a_row = case((entrant.number.in_(missed), entrant.forfeits + 1), else_=0)
    freed = theirs.where(entrant.number.in_(sat)).values(room=None, free_at=now, forfeits=in_a_row)
    rights.touch(db, db.scalars(freed.returning(entrant.player)).all(), now)
    status = case((entrant.forfeits >= FORFEITS_IN_A_ROW, "left"), else_="absent")
    away = theirs.where(entrant.number.in_(missed), entrant.status.in_(ACTIVE))
    db.execute(away.values(status=status))
