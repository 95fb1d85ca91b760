"""How much is kept and for how long. These call the queries, to choose the time."""

from contextlib import closing

import pytest

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import audit, bans, erasures, operators, reports, rights
from hopstar_server.archive.database import Database
from hopstar_server.archive.operator_rows import DAY_MS, Account, Act, Party, Scene

PROBLEM = Account("problem", "1", Party("ann", "Ann"), None, None, None)
AT_FIRST = Act("page", 0)


@pytest.fixture
def db(request, database, tmp_path):
    is_file = database == "sqlite"
    place = tmp_path / "archive" if is_file else request.getfixturevalue("postgres").new_database()
    with closing(Database(place)) as archive, archive.transaction(writing=True) as connection:
        yield connection


def open_reports(db):
    return [one.report for one in reports.page.run(db, False, None).items]


def test_a_full_desk_drops_what_was_dealt_with_and_nothing_unread(db, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS", 3)
    for key in "abc":
        reports.add.run(db, key, PROBLEM, 0)
    with pytest.raises(Refusal, match="3 reports already wait"):
        reports.add.run(db, "d", PROBLEM, 0)
    reports.mark.run(db, AT_FIRST, ["b"], True)
    reports.add.run(db, "d", PROBLEM, 0)
    assert (open_reports(db), reports.has.run(db, "b")) == (["d", "c", "a"], False)


def test_reports_come_twenty_to_a_page(db):
    for number in range(21):
        reports.add.run(db, str(number), PROBLEM, 0)
    first = reports.page.run(db, False, None)
    last = reports.page.run(db, False, first.next)
    assert (len(first.items), [one.report for one in last.items], last.next) == (20, ["0"], None)


def test_reports_last_ninety_days_and_the_trail_a_year(db):
    reports.add.run(db, "a", PROBLEM, 0)
    bans.add.run(db, AT_FIRST, "ben", 30, "Rude", False)
    kept = []
    for days in 29, 90, 91, 366:
        operators.drop_old.run(db, days * DAY_MS)
        is_banned = rights.of(db, ["ben"])["ben"].ban is not None
        kept.append((is_banned, len(open_reports(db)), len(audit.page.run(db, None).items)))
    assert kept == [(True, 1, 1), (False, 1, 1), (False, 0, 1), (False, 0, 0)]


def test_a_network_is_banned_for_a_week_at_most_and_a_ban_reaches_ten(db):
    bans.add.run(db, AT_FIRST, "ben", None, "Rude", True)
    bans.add.run(db, AT_FIRST, "cy", 1, "Rude", True)
    bans.note_network.run(db, "cy", "school", 0)
    for number in range(11):
        bans.note_network.run(db, "ben", f"cafe {number}", 0)
    cafes = {f"cafe {number}": 7 * DAY_MS for number in range(10)}
    assert rights.policy(db).networks == {"school": DAY_MS, **cafes}
    operators.drop_old.run(db, 7 * DAY_MS)
    assert rights.policy(db).networks == {}


def test_a_report_that_comes_after_an_erasure_is_blanked_too(db):
    erasures.erase_player.run(db, "ann", 0)
    reports.add.run(db, "a", PROBLEM, 0)
    assert reports.page.run(db, False, None).items[0].account.reporter is None


def test_erasing_a_room_takes_it_out_of_reports(db):
    scene = Scene("ROOM", "diamond", "playing", 0, "", False, None, (), ())
    reports.add.run(db, "a", Account("problem", "1", None, None, scene, None), 0)
    erasures.erase_room.run(db, "ROOM", 0)
    assert reports.page.run(db, False, None).items[0].account.scene is None
