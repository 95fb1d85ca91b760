"""Reading ratings and leaderboards."""

from typing import Any

from sqlalchemy import Connection, Row, Select, delete, select

from hopstar_protocol.ratings import HISTORY_PAGE, LEADERS, Leader, Rating, RatingChange
from hopstar_server.archive import club_roll, players
from hopstar_server.archive.club_roll import member
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.ratings import listed_players, rated_seats, ratings
from hopstar_server.archive.tables.safety import bans
from hopstar_server.rating import ladder
from hopstar_server.rating.ladder import Strength

_rating, _seat, _listed = ratings.c, rated_seats.c, listed_players.c

Record = Row[*tuple[Any, ...]]


@reads
def of(db: Connection, player: str) -> tuple[Rating, ...]:
    mine = select(ratings).where(_rating.player == player).order_by(_rating.ended_at.desc())
    return tuple(map(_describe, db.execute(mine)))


@reads
def listed_as(db: Connection, player: str) -> str | None:
    name: str | None = db.scalar(select(_listed.name).where(_listed.player == player))
    return name


@reads
def history(
    db: Connection, player: str, game: str, before: int | None
) -> tuple[tuple[RatingChange, ...], int | None]:
    """A page, and the next one's `before`: a count of the player's own games."""
    mine = select(rated_seats).where(_seat.player == player, _seat.game == game)
    if before is not None:
        mine = mine.where(_seat.games < before)
    rows = db.execute(mine.order_by(_seat.number.desc()).limit(HISTORY_PAGE)).all()
    return tuple(map(_change, rows)), rows[-1].games if rows and rows[-1].games > 1 else None


@reads
def change(db: Connection, player: str, room: str) -> RatingChange | None:
    mine = select(rated_seats).where(_seat.room == room, _seat.player == player)
    row = db.execute(mine.order_by(_seat.opened_at.desc())).first()
    return _change(row) if row else None


@reads
def of_club(db: Connection, asker: Asker, club: str, game: str) -> list[Leader]:
    club_roll.require_member(db, club, players.player_of(db, asker))
    own = member.player == _rating.player, member.club == club, club_roll.ADMITTED
    return _leaders(db, _best_first(game).add_columns(member.name).where(*own))


@reads
def of_the_listed(db: Connection, game: str, now: int) -> list[Leader]:
    """More than are shown, as the caller leaves some out."""
    in_force = bans.c.until.is_(None) | (bans.c.until > now)
    banned = select(1).where(bans.c.player == _rating.player, in_force).exists()
    carded = select(1).where(member.player == _rating.player, member.card.is_not(None)).exists()
    listed = _best_first(game).add_columns(_listed.name).where(_listed.player == _rating.player)
    return _leaders(db, listed.where(~banned, ~carded).limit(2 * LEADERS))


@writes
def list_as(db: Connection, asker: Asker, name: str | None) -> None:
    """None takes them off the public leaderboards."""
    player = players.player_of(db, asker)
    if name is None:
        db.execute(delete(listed_players).where(_listed.player == player))
    else:
        players.register(db, asker)
        upsert(db, listed_players, [{"player": player, "name": name}])


def _best_first(game: str) -> Select[Any]:
    order = _rating.sigma > ladder.SETTLED_SIGMA, _rating.mu.desc(), _rating.player
    return select(ratings).where(_rating.game == game).order_by(*order)


def _leaders(db: Connection, query: Select[Any]) -> list[Leader]:
    return [Leader(row.player, row.name, _describe(row)) for row in db.execute(query)]


def _describe(row: Record) -> Rating:
    return ladder.describe(row.game, Strength(row.mu, row.sigma), row.games)


def _change(row: Record) -> RatingChange:
    before = ladder.describe(row.game, Strength(row.old_mu, row.old_sigma), row.games - 1)
    return RatingChange(row.room, row.ended_at, row.place, before, _describe(row))
