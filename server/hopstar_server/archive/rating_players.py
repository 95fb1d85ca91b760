"""What becomes of a player's ratings when they are merged into another, or erased."""

from sqlalchemy import ColumnElement, Connection, delete, select, update

from hopstar_server.archive import rating_ledger
from hopstar_server.archive.database import upsert
from hopstar_server.archive.rating_ledger import NOBODY, Tally
from hopstar_server.archive.tables.ratings import listed_players, rated_seats, ratings

_seat, _other = rated_seats.c, rated_seats.alias("other").c


def merge(db: Connection, former: str, player: str, now: int) -> None:
    """The games of both become one history, less those that they played against each other."""
    listed = listed_players.c
    if name := db.scalar(
        delete(listed_players).where(listed.player == former).returning(listed.name)
    ):
        upsert(db, listed_players, [{"player": player, "name": name}], overwrite=False)
    games = db.scalars(select(ratings.c.game).where(ratings.c.player == former)).all()
    both = former, player
    db.execute(delete(ratings).where(ratings.c.player.in_(both), ratings.c.game.in_(games)))
    together = _seat.game.in_(games) & _played_by(former) & _played_by(player)
    _take_out(db, together, both)
    theirs = update(rated_seats).where(_seat.player.in_(both), _seat.game.in_(games))
    db.execute(theirs.values(player=player, frozen=True))
    tally, seats = Tally(), []
    for table in rating_ledger.tables(db, _seat.game.in_(games) & _played_by(player)):
        seats.append(next(seat for seat in table if seat["player"] == player))
        tally.rate(table, seats[-1])
    upsert(db, rated_seats, seats)
    tally.save(db)


def erase(db: Connection, player: str, now: int) -> None:
    for table in ratings, listed_players:
        db.execute(delete(table).where(table.c.player == player))
    _take_out(db, _played_by(player), (player,))


def _played_by(player: str) -> ColumnElement[bool]:
    return _seat.number.in_(select(_other.number).where(_other.player == player))


def _take_out(db: Connection, games: ColumnElement[bool], players: tuple[str, ...]) -> None:
    """Of these games, keep only what other people's ratings rest on."""
    others = select(1).where(_other.number == _seat.number, _other.player.is_not(None))
    has_others = others.where(_other.player.not_in(players)).exists()
    db.execute(delete(rated_seats).where(games, ~has_others))
    db.execute(update(rated_seats).where(games, _seat.player.in_(players)).values(NOBODY))
