"""A director's steps. Each is conditional, so taking one twice or on two nodes is harmless."""

from sqlalchemy import Connection, bindparam, func, insert, select, update

from hopstar_server.archive import rights, tournament_state
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.tables.tournaments import entrants, pairings, tournaments
from hopstar_server.archive.tournament_rows import ACTIVE, Obstacles, Pairing, Round, WaitingFor
from hopstar_server.archive.tournament_state import (
    AnyRow,
    as_json,
    change,
    find,
    pairing_of,
    put,
    terms_of,
    touch_everybody,
)

_AT_ONCE = 16


@reads
def next_due_at(db: Connection) -> int | None:
    due_at: int | None = db.scalar(select(func.min(tournaments.c.due_at)))
    return due_at


@writes
def take_due(db: Connection, now: int, until: int) -> list[str]:
    """Some of the tournaments that are due. Unless they are settled, they are so again `until`."""
    one = tournaments.c
    due = select(one.tournament).where(one.due_at <= now).order_by(one.due_at).limit(_AT_ONCE)
    codes = list(db.scalars(due))
    db.execute(update(tournaments).where(one.tournament.in_(codes)).values(due_at=until))
    return codes


@writes
def settle(db: Connection, code: str, version: int, due_at: int) -> None:
    """Nothing more is to be done until `due_at`, unless it has changed since `version`."""
    if find(db, code).version == version:
        put(db, code, due_at=due_at)


@reads
def obstacles(db: Connection, code: str, now: int) -> Obstacles:
    entrant = entrants.c
    active = select(entrant.player, entrant.number).where(entrant.status.in_(ACTIVE))
    numbers = dict(db.execute(active.where(entrant.tournament == code)).all())
    by_link, found = not find(db, code).club, Obstacles(set(), [])
    for player, own in rights.of(db, numbers).items():
        if own.is_banned(now) or (own.sheltered and by_link):
            found.barred.add(numbers[player])
        found.apart.extend((numbers[player], numbers[one]) for one in own.blocked if one in numbers)
    return found


@writes
def store(db: Connection, code: str, new: Round, now: int) -> None:
    """Keep this as the next round, unless there is one by now or it can no longer be played."""
    row, entrant = find(db, code), entrants.c
    seated = {number for table in new.pairings for number in table.seats if number}
    active = entrant.tournament == code, entrant.status.in_(ACTIVE)
    is_stopped = row.status == "ended" or row.closing or row.paused_at is not None
    if is_stopped or row.paired != new.number - 1:
        return
    if not seated <= set(db.scalars(select(entrant.number).where(*active))):
        return
    if new.pairings:
        db.execute(insert(pairings), [_pairing_row(code, table) for table in new.pairings])
    everybody, is_seated = update(entrants).where(*active), entrant.number.in_(seated)
    db.execute(everybody.where(is_seated).values(status="in"))
    if row.system != "arena":
        db.execute(everybody.where(~is_seated).values(status="absent"))
    if new.number == 1:
        db.execute(everybody.values(starter=is_seated, free_at=now))
        duration = terms_of(row).duration_ms
        put(db, code, rounds=new.rounds, ends_at=duration and now + duration)
    change(db, row, now, paired=new.number, waiting_for=None, active_at=now)


@writes
def call(db: Connection, code: str, round: int, now: int) -> None:
    """The round's rooms are open: show it, and call its players to them."""
    row, table, entrant = find(db, code), pairings.c, entrants.c
    if row.round >= round:
        return
    new = table.tournament == code, table.round > row.round, table.round <= round
    calls = [
        {"who": number, "to": one.room}
        for one in db.execute(select(pairings).where(*new, table.places.is_(None)))
        for number in pairing_of(one).seats
        if number
    ]
    if calls:
        same = entrant.tournament == code, entrant.number == bindparam("who")
        db.execute(update(entrants).where(*same).values(room=bindparam("to")), calls)
    told = select(entrant.player).where(entrant.tournament == code, entrant.status.in_(ACTIVE))
    if row.system == "arena":
        told = told.where(entrant.number.in_([one["who"] for one in calls]))
    rights.touch(db, db.scalars(told).all(), now)
    change(db, row, now, status="playing", round=round)


@writes
def note_visit(db: Connection, code: str, orders: int, next_at: int, now: int) -> None:
    """Its rooms follow `orders`. If there are later ones, this visit may have undone them."""
    row = find(db, code)
    change(db, row, now, visit_at=next_at if row.orders == orders else 0)


@writes
def wait(db: Connection, code: str, version: int, waiting_for: WaitingFor, now: int) -> None:
    if row := _unchanged(db, code, version):
        change(db, row, now, waiting_for=waiting_for)


@writes
def close(db: Connection, code: str, version: int, now: int) -> None:
    if row := _unchanged(db, code, version):
        tournament_state.close(db, row, now)


@writes
def end(db: Connection, code: str, version: int, now: int) -> None:
    if row := _unchanged(db, code, version):
        change(db, row, now, status="ended", paused_at=None, waiting_for=None, active_at=now)
        touch_everybody(db, row, now)


def drop_old(db: Connection, before: int, now: int) -> None:
    old = (tournaments.c.status == "ended") & (tournaments.c.active_at < before)
    tournament_state.remove(db, old, now)


def _unchanged(db: Connection, code: str, version: int) -> AnyRow | None:
    row = find(db, code)
    return row if row.version == version else None


def _pairing_row(code: str, table: Pairing) -> dict[str, object]:
    return {
        "tournament": code,
        "round": table.round,
        "number": table.number,
        "room": table.room,
        "seats": as_json(table.seats),
        "places": as_json(table.places) if table.places else None,
        "forfeits": as_json(table.forfeits),
        "corrected": False,
    }
