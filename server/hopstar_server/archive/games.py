"""Keeping what the rooms' logs come to. Saving the same state twice changes nothing."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Row, delete, select, tuple_, update

from hopstar_protocol.codes import make_code
from hopstar_server.archive import outbox, rating_ledger, tables, tournament_results
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Game, Member
from hopstar_server.archive.tables import erasures, games, logs, members, merges
from hopstar_server.archive.tables.puzzles import puzzle_games, puzzle_mistakes
from hopstar_server.archive.tables.ratings import rated_seats

# More than two nodes' ideas of the store's time ever differ by.
_SKEW_MS = 1000
_BY_ROOM = games, logs, members, tables.outbox, puzzle_games, puzzle_mistakes


@writes
def save(db: Connection, read: Sequence[Game], gone: Sequence[str] = ()) -> bool:
    """Store these games, unless later states of them are here. `gone` rooms have no log now.

    True if that put anything in the outbox.
    """
    if gone:
        unfinished = games.c.room.in_(gone), games.c.status != "ended"
        remove.run(db, db.scalars(select(games.c.room).where(*unfinished)).all())
    columns = games.c.room, games.c.opened_at, games.c.status, games.c.seq, games.c.read_at
    rooms = [game.summary.room for game in read]
    old = {row.room: row for row in db.execute(select(*columns).where(games.c.room.in_(rooms)))}
    now_known_as = current_ids(db, {member.player for game in read for member in game.members})
    erased = _erased(db, [*rooms, *now_known_as.values()])
    fresh, found_again = [], set()
    for game in read:
        room, row = game.summary.room, old.get(game.summary.room)
        if game.opened_at <= erased.get(room, -1):
            found_again.add(room)
        elif row is None or _supersedes(game, row):
            if row and row.opened_at != game.opened_at:
                _make_way(db, old.pop(room))
            fresh.append(_under_current_ids(game, now_known_as))
            found_again.update(one.player for one in fresh[-1].members if one.player in erased)
    _write(db, fresh)
    tournament_results.record(db, [game for game in fresh if game.tournament])
    count_for_ratings(db, fresh)
    if found_again:
        again = update(erasures).where(erasures.c.subject.in_(found_again))
        db.execute(again.values(pending=erasures.c.pending + 1))
    return outbox.add(db, fresh, {room: row.seq for room, row in old.items()})


@writes
def remove(db: Connection, rooms: Sequence[str]) -> None:
    for table in _BY_ROOM if rooms else ():
        db.execute(delete(table).where(table.c.room.in_(rooms)))


@reads
def log(db: Connection, room: str) -> bytes | None:
    """The log of a game that has ended."""
    return cast(bytes | None, db.scalar(select(logs.c.log).where(logs.c.room == room)))


@reads
def tips(db: Connection, rooms: Sequence[str]) -> dict[str, tuple[int, bytes]]:
    """How far the archive has followed each of these rooms that it knows."""
    found = select(games.c.room, games.c.seq, games.c.head).where(games.c.room.in_(rooms))
    return {room: (seq, head) for room, seq, head in db.execute(found)}


def count_for_ratings(db: Connection, saved: Sequence[Game]) -> int:
    """How many of these games changed ratings now. None ever does so twice."""
    rated = [game for game in saved if game.rated_places]
    if not rated:
        return 0
    ids = current_ids(db, {one.player for game in rated for one in game.rated_places if one.player})
    return rating_ledger.count(db, rated, ids, _erased(db, list(ids.values())))


def current_ids(db: Connection, players: Collection[str]) -> dict[str, str]:
    """The id that each of these players has now, as some may have been linked to another."""
    merged = select(merges.c.former, merges.c.player).where(merges.c.former.in_(players))
    return {player: player for player in players} | dict(db.execute(merged).all())


def _erased(db: Connection, subjects: Sequence[str]) -> dict[str, int]:
    found = select(erasures.c.subject, erasures.c.erased_at).where(erasures.c.subject.in_(subjects))
    return dict(db.execute(found).all())


def _supersedes(game: Game, row: Row[*tuple[Any, ...]]) -> bool:
    if game.opened_at != row.opened_at:
        return bool(game.opened_at > row.opened_at)
    if row.status == "ended" and game.summary.status != "ended":
        return False
    # A log that is shorter though it was read later has lost its end, and the store is right.
    return bool(game.seq >= row.seq or game.read_at > row.read_at + _SKEW_MS)


def _make_way(db: Connection, row: Row[*tuple[Any, ...]]) -> None:
    """A program that reuses a request's id after its room has expired gets the same code again."""
    if row.status == "ended":
        other = make_code(secrets.token_bytes(16))
        for table in games, logs, members:
            db.execute(update(table).where(table.c.room == row.room).values(room=other))
        its_seats = rated_seats.c.room == row.room, rated_seats.c.opened_at == row.opened_at
        db.execute(update(rated_seats).where(*its_seats).values(room=other))
    remove.run(db, [row.room])


def _under_current_ids(game: Game, ids: Mapping[str, str]) -> Game:
    # Somebody who played their own other device has one row: that of the seat that matters most.
    by_weight = sorted(game.members, key=lambda one: (one.listed, one.my_turn, one.invited))
    merged = {ids[one.player]: replace(one, player=ids[one.player]) for one in by_weight}
    notices = tuple(replace(one, player=ids[one.player]) for one in game.notices)
    return replace(game, members=tuple(merged.values()), notices=notices)


def _write(db: Connection, fresh: Sequence[Game]) -> None:
    upsert(db, games, [_game_row(game) for game in fresh])
    upsert(db, logs, [{"room": game.summary.room, "log": game.log} for game in fresh if game.log])
    rows = [_member_row(game, member) for game in fresh for member in game.members]
    _remove_other_members(db, {game.summary.room for game in fresh}, rows)
    upsert(db, members, rows)


def _remove_other_members(
    db: Connection, rooms: Collection[str], kept: Iterable[Mapping[str, Any]]
) -> None:
    key = members.c.room, members.c.player
    present = {(room, one) for room, one in db.execute(select(*key).where(key[0].in_(rooms)))}
    if others := present - {(row["room"], row["player"]) for row in kept}:
        db.execute(delete(members).where(key[0].in_(rooms), tuple_(*key).in_(others)))


def _game_row(game: Game) -> dict[str, Any]:
    summary = game.summary
    return {
        "room": summary.room,
        "opened_at": game.opened_at,
        "status": summary.status,
        "updated_at": summary.updated_at,
        "seq": game.seq,
        "head": game.head,
        "read_at": game.read_at,
        "club": game.club,
        "summary": msgspec.json.encode(summary).decode(),
    }


def _member_row(game: Game, member: Member) -> dict[str, Any]:
    copied = "room", "game", "status", "updated_at"
    return asdict(member) | {name: getattr(game.summary, name) for name in copied}
