"""The ledger of the games that have counted, from which every rating follows."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from hopstar_server.archive.database import upsert
from hopstar_server.archive.rows import Game
from hopstar_server.archive.tables.ratings import rated_seats, ratings
from hopstar_server.rating import ladder, model
from hopstar_server.rating.ladder import Strength

Seat = dict[str, Any]
"""A row of `rated_seats`."""

NOBODY: Seat = {"frozen": True} | dict.fromkeys(
    ("player", "old_mu", "old_sigma", "mu", "sigma", "games")
)
"""What makes a seat change no rating of its own."""

_seat = rated_seats.c


class Tally:
    """Ratings, as games are added in order. A player who is not among them is a newcomer."""

    def __init__(self, rows: Iterable[Mapping[Any, Any]] = ()) -> None:
        self.rows = {(row["player"], row["game"]): dict(row) for row in rows}

    def strength(self, player: str | None, game: str) -> Strength:
        row = self.rows.get((player, game))
        return Strength(row["mu"], row["sigma"]) if row else ladder.newcomer(game)

    def meet(self, table: Sequence[Seat]) -> None:
        """Give each seat that is not frozen the strength that it has now."""
        for seat in table:
            if not seat["frozen"]:
                game, level = seat["game"], seat["level"]
                met = ladder.of_cpu(game, level) if level else self.strength(seat["player"], game)
                seat["met_mu"], seat["met_sigma"] = met

    def rate(self, table: Sequence[Seat], seat: Seat) -> None:
        """Fill in what the game did to that seat's player."""
        key = seat["player"], seat["game"]
        old, games = self.strength(*key), self.rows.get(key, {}).get("games", 0)
        met = [old if one is seat else Strength(one["met_mu"], one["met_sigma"]) for one in table]
        new = model.rate(met, [one["place"] for one in table], table.index(seat))
        seat.update(old_mu=old.mu, old_sigma=old.sigma, games=games + 1, **new._asdict())
        self.rows[key] = {column.name: seat[column.name] for column in ratings.c}

    def add(self, table: Sequence[Seat]) -> None:
        for seat in table:
            if seat["player"]:
                self.rate(table, seat)

    def save(self, db: Connection) -> None:
        upsert(db, ratings, list(self.rows.values()))


def count(
    db: Connection, games: Sequence[Game], ids: Mapping[str, str], erased: Container[str]
) -> int:
    """Add those of the games that are not here yet, and say how many that was.

    `ids` has the id that each of their players has now.
    """
    rated = {(game.summary.room, game.opened_at): game for game in games}
    known = select(_seat.room, _seat.opened_at).where(_seat.room.in_([room for room, _ in rated]))
    new = rated.keys() - {(room, opened_at) for room, opened_at in db.execute(known)}
    tally = Tally(db.execute(select(ratings).where(ratings.c.player.in_(ids.values()))).mappings())
    number = first = db.scalar(select(func.max(_seat.number))) or 0
    seats = []
    for key in sorted(new, key=lambda key: (rated[key].summary.updated_at, key)):
        table = _table(rated[key], number + 1, ids)
        tally.meet(table)
        # Somebody who played their own other device gains and loses nothing by it.
        times = Counter(seat["player"] for seat in table)
        for seat in table:
            player = seat["player"]
            if not seat["level"] and (player is None or player in erased or times[player] > 1):
                seat.update(NOBODY)
        if any(seat["player"] for seat in table):
            tally.add(table)
            seats += table
            number += 1
    upsert(db, rated_seats, seats)
    tally.save(db)
    return number - first


def tables(db: Connection, wanted: ColumnElement[bool]) -> Iterator[list[Seat]]:
    """The seats of each of those games, in order."""
    in_order = _seat.number, _seat.room, _seat.seat
    rows = db.execute(select(rated_seats).where(wanted).order_by(*in_order)).mappings().all()
    for _, table in groupby(rows, itemgetter("number", "room")):
        yield [dict(row) for row in table]


def _table(game: Game, number: int, ids: Mapping[str, str]) -> list[Seat]:
    summary = game.summary
    common = NOBODY | {"room": summary.room, "opened_at": game.opened_at, "number": number}
    common |= {"game": summary.game, "ended_at": summary.updated_at, "frozen": False}
    return [
        common | one._asdict() | {"player": ids.get(one.player or "")} for one in game.rated_places
    ]
