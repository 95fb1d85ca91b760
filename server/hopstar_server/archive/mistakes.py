"""The mistakes of a player's own games, kept for practice."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, delete, select, tuple_, update

from hopstar_protocol.puzzles import Task
from hopstar_server.archive import players
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Asker, Mistake
from hopstar_server.archive.tables import erasures, members
from hopstar_server.archive.tables.puzzles import puzzle_games, puzzle_mistakes

KEPT = 100
_LATEST_GAMES = 3

_mine = puzzle_mistakes.c
_decode = msgspec.json.Decoder(Task).decode


@reads
def unsearched(db: Connection, asker: Asker, game: str) -> list[str]:
    """Those of the player's latest games that have yet to be searched."""
    player = players.player_of(db, asker)
    ended = select(members.c.room).filter_by(player=player, status="ended", game=game)
    # Somebody who has played several sides of a shared device has no place.
    own = ended.where(members.c.place.is_not(None)).order_by(members.c.updated_at.desc())
    latest = db.scalars(own.limit(_LATEST_GAMES)).all()
    done = select(puzzle_games.c.room).filter_by(player=player)
    searched = set(db.scalars(done.where(puzzle_games.c.room.in_(latest))))
    return [room for room in latest if room not in searched]


@writes
def add(db: Connection, asker: Asker, room: str, found: Sequence[Mistake], now: int) -> None:
    player = players.player_of(db, asker)
    # The player or the room may have been erased during the search.
    is_erased = db.scalar(select(1).where(erasures.c.subject == player))
    if is_erased or not db.scalar(select(members.c.listed).filter_by(player=player, room=room)):
        return
    key = {"player": player, "room": room}
    upsert(db, puzzle_games, [key], overwrite=False)
    rows = [
        key
        | {"ply": task.ply, "task": msgspec.json.encode(task).decode()}
        | {"better": " ".join(better), "due_at": now}
        for task, better in found
    ]
    upsert(db, puzzle_mistakes, rows, overwrite=False)
    theirs = select(_mine.room, _mine.ply).where(_mine.player == player)
    surplus = theirs.order_by(_mine.due_at.desc().nulls_last()).offset(KEPT)
    is_surplus = tuple_(_mine.room, _mine.ply).in_(surplus)
    db.execute(delete(puzzle_mistakes).where(_mine.player == player, is_surplus))


@reads
def find(db: Connection, asker: Asker, room: str, ply: int) -> Mistake | None:
    player = players.player_of(db, asker)
    query = select(_mine.task, _mine.better).filter_by(player=player, room=room, ply=ply)
    row = db.execute(query).first()
    return Mistake(_decode(row.task), tuple(row.better.split())) if row else None


@reads
def due(db: Connection, asker: Asker, now: int) -> Task | None:
    """The one that has waited longest."""
    waiting = _mine.player == players.player_of(db, asker), _mine.due_at <= now
    query = select(_mine.task).where(*waiting).order_by(_mine.due_at, _mine.room, _mine.ply)
    task = db.scalar(query.limit(1))
    return _decode(task) if task else None


@writes
def put_off(db: Connection, asker: Asker, task: Task, until: int | None) -> None:
    """With no time, for good."""
    this = {"player": players.player_of(db, asker), "room": task.room, "ply": task.ply}
    db.execute(update(puzzle_mistakes).filter_by(**this).values(due_at=until))


def tasks_of(db: Connection, player: str) -> tuple[Task, ...]:
    query = select(_mine.task).where(_mine.player == player).order_by(_mine.room, _mine.ply)
    return tuple(map(_decode, db.scalars(query)))
