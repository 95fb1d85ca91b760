"""The archive's queries and migrations, with no node."""

from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import Games
from hopstar_server.archive import FILE_NAME, REVISION, games, history, outbox, players, tables
from hopstar_server.archive.database import Database
from hopstar_server.archive.rows import ArchiveDown, Asker, Subscription
from hopstar_server.node.archiving.projection import Reading, project
from hopstar_server.node.rooms import entries
from hopstar_server.store.contract import EMPTY
from tests.support.table import Table, ann, ben

PHONE, TABLET = Asker("ann", "ann"), Asker("tablet", "tablet")


@pytest.fixture
def location(request, database, tmp_path):
    if database == "sqlite":
        return tmp_path / FILE_NAME
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def db(location):
    with closing(Database(location)) as archive, archive.transaction(writing=True) as connection:
        yield connection


def read(table):
    """What the follower would make of the table now."""
    tip, stored = EMPTY, []
    for event, at in table.log:
        (entry,), _ = entries.encode(tip, [event], at, None)
        tip = entry.tip
        stored.append(entry.stored)
    return project(Reading("ROOM", table.now, stored)).game


def dump(db):
    return [sorted(db.execute(select(table)).all()) for table in tables.metadata.sorted_tables]


def test_the_migrations_make_exactly_todays_tables(db):
    context = MigrationContext.configure(db)
    assert compare_metadata(context, tables.metadata) == []
    assert context.get_current_revision() == REVISION


def test_an_archive_of_a_later_version_is_left_alone(location):
    with closing(Database(location)) as archive, archive.transaction(writing=True) as db:
        db.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with closing(Database(location)) as archive, pytest.raises(ArchiveDown) as down:
        archive.transaction().__enter__()
    assert "revision 999" in down.value.cause


def test_saving_twice_or_out_of_order_changes_nothing(db):
    outbox.subscribe.run(db, Asker("ben", "ben"), Subscription("ben", "e", "k", "a", "en", None))
    table = Table.playing(ann, ben, pace="slow")
    first, second = read(table), read(table.move(ann))
    assert games.save.run(db, [second])
    (delivery,) = outbox.take.run(db, 10, table.now)
    outbox.finish.run(db, delivery)
    before = dump(db)
    assert [games.save.run(db, [game]) for game in (second, first)] == [False, False]
    assert dump(db) == before


def test_a_log_that_lost_its_end_is_followed_but_an_ended_game_stays_ended(db):
    short, long = Table.playing(ann, ben), Table.playing(ann, ben).move(ann)

    def after_saving(*tables):
        for table in tables:
            games.save.run(db, [read(table)])
        (game,) = history.page.run(db, "ann", Games(id="")).games
        return game.status, game.ply

    assert after_saving(long, short.skip(60)) == ("playing", 0)
    assert after_saving(long.skip(120).ask(ben, "resign"), short.skip(600)) == ("ended", 1)


def test_a_link_code_expires(db):
    players.add_code.run(db, PHONE, None, "CODE", 1000, 2000)
    with pytest.raises(Refusal, match="expired"):
        players.link.run(db, TABLET, None, "CODE", 2000)
    players.link.run(db, TABLET, None, "CODE", 1999)
    assert players.player_of(db, TABLET) == "ann"


def test_a_device_that_changes_player_takes_nothing_of_a_player_with_other_devices(db):
    games.save.run(db, [read(Table.playing(ann, ben))])
    for asker in PHONE, Asker("cho", "cho"):
        players.add_code.run(db, asker, None, asker.player, 0, None)
        players.link.run(db, TABLET, None, asker.player, 1)
    lists = [history.page.run(db, player, Games(id="")).games for player in ("ann", "cho")]
    assert (players.player_of(db, TABLET), list(map(len, lists))) == ("cho", [1, 0])


def test_the_number_of_devices_is_limited(db):
    players.add_code.run(db, PHONE, None, "CODE", 0, None)
    for number in range(1, players.DEVICES):
        players.link.run(db, Asker(str(number), str(number)), None, "CODE", number)
    with pytest.raises(Refusal, match="50 devices"):
        players.link.run(db, TABLET, None, "CODE", 100)
