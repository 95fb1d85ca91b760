"""From rooms' logs to ratings, on a real database with no server."""

from contextlib import closing
from itertools import count
from random import Random

import pytest
from sqlalchemy import delete, select, update

from hopstar_server.archive import erasures, games, players, ratings, upkeep
from hopstar_server.archive.database import Database
from hopstar_server.archive.rating_rebuild import rebuild
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables import ratings as tables
from hopstar_server.node.archiving.projection import Reading, project, project_archived
from hopstar_server.node.rooms import entries
from hopstar_server.room import moderation, seating
from hopstar_server.room.environment import Person
from hopstar_server.store.contract import EMPTY
from tests.support.table import Table, ann, ben, cho, dai


class Books:
    def __init__(self, database, location):
        self.database, self.location, self._numbers = database, location, count(1)

    def run(self, query, *args):
        with self.database.transaction(query.writing) as db:
            return query.run(db, *args)

    def read(self, table, room=None):
        """Each game is a second later than the last."""
        number, tip, stored = next(self._numbers), EMPTY, []
        for event, at in table.log:
            (entry,), _ = entries.encode(tip, [event], at + 1000 * number, None)
            tip, stored = entry.tip, [*stored, entry.stored]
        return project(Reading(room or f"R{number:09}", 0, stored)).game

    def save(self, table, room=None):
        game = self.read(table, room)
        self.run(games.save, [game])
        return game

    def rating(self, person):
        return next(iter(self.run(ratings.of, person.player)), None)

    def link(self, device, to):
        self.run(players.add_code, Asker(to.player, to.player), None, device.player, 0, 2**50)
        self.run(players.link, Asker(device.player, device.player), None, device.player, 0)

    def everything(self):
        with self.database.transaction() as db:
            kept = tables.ratings, tables.rated_seats
            return [db.execute(select(one).order_by(*one.primary_key)).all() for one in kept]

    def execute(self, *statements):
        with self.database.transaction(writing=True) as db:
            for statement in statements:
                db.execute(statement)

    def rebuild(self):
        return rebuild(self.location, project_archived)


@pytest.fixture
def books(request, database, tmp_path):
    location = tmp_path / "archive.sqlite3"
    if database == "postgres":
        location = request.getfixturevalue("postgres").new_database()
    with closing(Database(location)) as opened:
        yield Books(opened, location)


def begun(host, *others):
    table = Table.playing(host, *others, rated=True)
    for player in host, *others:
        table.wait(seconds=1) if isinstance(player, str) else table.move(player)
    return table


def won(*best_first):
    table = begun(*best_first)
    for loser in reversed(best_first[1:]):
        table.ask(loser, "resign")
    return table


def test_a_game_counts_once_however_often_it_is_saved(books):
    game = books.save(won(ann, ben))
    once = books.everything()
    books.run(games.save, [game])
    books.run(upkeep.drop_old, 2**50, 1)
    books.run(games.save, [game])
    assert books.everything() == once
    assert books.rating(ann).mu > 25 > books.rating(ben).mu


def test_a_code_that_is_used_again_is_another_game(books):
    for _ in range(2):
        books.save(won(ann, ben), "SAMECODE00")
    assert (books.rating(ann).games, books.rebuild()) == (2, (2, 0, 2, 0))


def test_these_games_change_no_rating(books):
    closed = begun(ann, ben)
    for table in (
        Table.playing(ann, ben).move(ann).move(ben).ask(ben, "resign"),
        Table.playing(ann, ben, rated=True).ask(ann, "resign"),
        Table.playing(ann, ben, rated=True).move(ann).disconnect(ben).wait(seconds=120),
        closed.record(moderation.close(closed.room, closed.env)),
    ):
        assert books.save(table).summary.status == "ended"
    books.save(begun(ann, ben))
    assert books.everything() == [[], []]


def test_somebody_who_leaves_a_table_of_three_at_once_is_left_out(books):
    table = Table.playing(ann, ben, cho, rated=True).ask(ann, "resign").wait(seconds=1)
    books.save(table.move(ben).move(cho).ask(ben, "resign"))
    assert books.rating(ann) is None
    assert books.rating(cho).mu - 25 == pytest.approx(25 - books.rating(ben).mu)


def test_handing_a_lost_game_to_another_token_does_not_save_the_rating(books):
    table = begun(ann, ben)
    table.record(seating.issue_key(table.room, ben.player, "key"))
    books.save(table.ask(cho, "join", key="key").ask(cho, "resign"))
    assert (books.rating(ben).mu < 25, books.rating(cho)) == (True, None)


def test_a_cpu_is_an_anchor_that_no_result_moves(books):
    for person in ann, ben:
        books.save(begun(person, "cpu:20kyu").ask(person, "resign"))
    assert books.rating(ann) == books.rating(ben)
    assert len(books.everything()[0]) == 2


@pytest.mark.parametrize("linked_first", [True, False])
def test_beating_ones_own_other_device_is_worth_nothing(books, linked_first):
    books.save(won(cho, ann))
    honest = books.rating(ann)
    if linked_first:
        books.link(ben, ann)
    books.save(won(ann, ben))
    if not linked_first:
        books.link(ben, ann)
    assert (books.rating(ann), books.rating(ben)) == (honest, None)


def test_linking_joins_two_histories_and_erasing_leaves_the_others_as_they_were(books):
    for table in won(ann, cho), won(ben, cho), won(cho, dai, ben):
        books.save(table)
    others = books.rating(cho), books.rating(dai)
    books.run(ratings.list_as, Asker(ben.player, ben.player), "Ben")
    books.link(ben, ann)
    assert (books.rating(ann).games, books.run(ratings.listed_as, ann.player)) == (3, "Ben")
    books.run(erasures.erase_player, ann.player, 0)
    assert (books.rating(cho), books.rating(dai)) == others
    assert (books.rating(ann), books.run(ratings.listed_as, ann.player)) == (None, None)
    assert {row.player for row in books.everything()[1]} == {None, cho.player, dai.player}


def test_a_rebuild_gives_the_same_figures_after_any_links_and_erasures(books):
    chance, people = Random(7), [Person(f"p{number}") for number in range(12)]
    present = list(people)
    for turn in range(1, 61):
        table = chance.sample(people, chance.choice((1, 2, 2, 3)))
        books.save(won(*table) if table[1:] else begun(*table, "cpu:easy").ask(*table, "resign"))
        if turn % 10 == 0:
            gone = present.pop(chance.randrange(len(present)))
            if turn % 20:
                books.link(gone, chance.choice(present))
            else:
                books.run(erasures.erase_player, gone.player, 0)
    before = books.everything()
    assert (books.rebuild().changed, books.everything()) == (0, before)
    seats = tables.rated_seats
    books.execute(
        delete(tables.ratings),
        update(seats).where(seats.c.player.is_not(None)).values(mu=0, old_mu=0, games=0),
        update(seats).where(~seats.c.frozen).values(met_mu=0),
    )
    assert (books.rebuild().changed, books.everything()) == (len(present), before)


def test_a_rebuild_finds_in_the_logs_whatever_the_ledger_has_lost(books):
    for table in won(ann, ben), won(ben, cho, ann), Table.playing(ann, ben).ask(ben, "resign"):
        books.save(table)
    before = books.everything()
    books.execute(delete(tables.ratings), delete(tables.rated_seats))
    assert (books.rebuild(), books.everything()) == ((2, 2, 3, 3), before)


def test_a_history_comes_in_pages(books, monkeypatch):
    monkeypatch.setattr(ratings, "HISTORY_PAGE", 2)
    for _ in range(3):
        books.save(won(ann, ben))
    first, before = books.run(ratings.history, ann.player, "diamond", None)
    rest, end = books.run(ratings.history, ann.player, "diamond", before)
    assert ([one.after.games for one in first + rest], end) == ([3, 2, 1], None)
    assert first[1].before == rest[0].after
