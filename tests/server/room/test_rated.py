"""Rated tables: which are, what they forbid, and that walking away ends them."""

import msgspec
import pytest

from hopstar_protocol.values import Settings
from hopstar_server.room import coaching, deadlines, engine, opening, seating
from tests.support.table import CLUB, Table, ann, ben, cho, dai, member, reason_of

DAY = 86_400
MOVED = engine.set_up("diamond", {}).play("n1-l6").position


def under_way(*others, host=ann, **fields):
    """A rated game in which everybody has moved once, so that it is the host's turn."""
    table = Table.playing(host, *others, rated=True, **fields)
    for player in host, *others:
        table.wait(seconds=1) if isinstance(player, str) else table.move(player)
    return table


@pytest.mark.parametrize(
    ("seats", "fields", "why"),
    [
        ("me open", {}, None),
        ("me cpu:easy open", {}, None),
        ("me open", {"random_first": True, "luck": 1, "options": {"preset": "ten"}}, None),
        ("me open", {"position": engine.set_up("diamond", {}).position}, None),
        ("me open", {"rated": False}, "casual"),
        ("me open", {"hints": True}, "hints"),
        ("me me open", {}, "shared"),
        ("me", {}, "solo"),
        ("cpu:easy cpu:easy", {}, "no_people"),
        ("me open", {"position": MOVED}, "position"),
        ("me open", {"moves": ["n1-l6"], "hints": True, "rated": False}, "position"),
    ],
)
def test_a_table_says_whether_it_is_rated_and_if_not_why(seats, fields, why):
    settings = Table.create(ann, *seats.split(), **{"rated": True} | fields).room.settings
    assert (settings.rated, settings.unrated) == (why is None, why)


def test_a_table_from_before_ratings_is_casual():
    old = {"public": False, "chat": "off", "cover_after_ms": None, "clock": None, "cpu_pace_ms": 0}
    settings = msgspec.convert(old, Settings)
    assert (settings.rated, settings.unrated) == (False, "casual")


def test_a_rematch_and_a_tournaments_table_are_rated_as_asked():
    ended = under_way(ben).ask(ben, "resign").room
    assert Table(opening.for_rematch(ended, ben)).room.settings.rated
    assert Table.of_tournament(ann, ben, rated=True).room.settings.rated
    assert not Table.of_tournament(ann, ben).room.settings.rated


def test_nothing_that_would_make_it_unrated_is_allowed():
    table = under_way("cpu:easy")
    assert reason_of(coaching.position_to_hint, table.room, ann.player) == "rated"
    for request, fields in (
        ("propose", {"kind": "takeback"}),
        ("configure", {"hints": True}),
        ("configure", {"cover_after_ms": 5000}),
        ("assign", {"seat": 1, "to": "cpu:strong"}),
        ("assign", {"seat": 1, "to": "open"}),
    ):
        assert table.refusal(ann, request, **fields) == "not_allowed rated"
    assert table.ask(ann, "configure", chat="off", hints=False).room.settings.rated


def test_a_seat_moves_to_another_device_but_not_to_the_opponent():
    table = under_way(ben)
    table.record(seating.issue_key(table.room, ben.player, "key"))
    assert table.refusal(ann, "join", key="key") == "not_allowed rated"
    assert table.ask(cho, "join", key="key").room.seats_of(cho.player) == [1]


def test_nobody_who_is_playing_can_remove_a_player_or_stop_the_game():
    assert under_way(ben).refusal(ann, "remove", player=ben.player) == "not_allowed rated"
    teacher = member(ann, organiser=True)
    table = under_way(member(ben), host=teacher, club=CLUB)
    assert table.refusal(teacher, "remove", player=ben.player) == "not_allowed rated"
    assert table.refusal(teacher, "adjudicate") == "not_allowed rated"
    assert table.ask(teacher, "remove", player=cho.player).room.barred == (cho.player,)


def test_a_player_whom_an_organiser_removes_comes_last():
    table = under_way(member(ben), host=member(ann), club=CLUB)
    table.ask(member(dai, organiser=True), "remove", player=ann.player)
    assert table.result == ((2, 1), "forfeit")


def test_no_cpu_moves_for_an_absent_player_who_loses_after_two_minutes_of_their_turn():
    table = under_way(ben).disconnect(ben).wait(seconds=300).move(ann).wait(seconds=119)
    assert (table.ply, table.covered, table.result) == (3, (), None)
    assert table.wait(seconds=1).result == ((1, 2), "timeout")


def test_sitting_still_until_the_other_has_gone_wins_nothing():
    table = under_way(ben).wait(seconds=301).disconnect(ben).move(ann)
    assert table.wait(seconds=DAY - 1).result is None


def test_coming_back_in_time_costs_nothing():
    table = under_way(ben).disconnect(ann).wait(seconds=119).reconnect(ann)
    assert table.wait(seconds=3600).result is None


def test_running_out_of_the_time_for_a_move_loses():
    table = under_way(ben, clock={"per_move_ms": 10_000})
    assert table.wait(seconds=11).result == ((2, 1), "timeout")


def test_at_a_table_of_three_the_others_play_on_and_the_leaver_is_last():
    table = under_way(ben, cho).disconnect(ann).wait(seconds=121)
    assert (table.room.last.finished, table.result, table.ply) == ((3, None, None), None, 4)


@pytest.mark.parametrize(("other", "pace", "days"), [("cpu:easy", "live", 1), (ben, "slow", 14)])
def test_an_abandoned_game_falls_due_with_nobody_watching(other, pace, days):
    table = under_way(other, pace=pace).disconnect(ann).disconnect(ben)
    assert deadlines.unwatched_deadline(table.room) == table.room.turn_since + days * DAY * 1000
    assert table.wait(seconds=days * DAY - 1).result is None
    assert table.wait(seconds=1).result == ((2, 1), "timeout")


def test_leaving_on_the_cpus_turn_does_not_stop_the_game():
    table = under_way("cpu:easy").move(ann)
    assert deadlines.unwatched_deadline(table.room) == table.now


def test_a_cpu_may_stand_in_for_a_friend_only_before_everybody_has_moved():
    table = Table.create(ann, "open", "open", rated=True).ask(ben, "join").disconnect(ben)
    assert table.ask(cho, "join").room.held
    assert table.ask(ann, "assign", seat=0, to="cpu:easy").room.seats[0].level == "easy"
    table = Table.create(ann, "open", "open", rated=True).ask(ben, "join").disconnect(ben)
    table.ask(cho, "join").move(ben).move(cho)
    assert table.refusal(ann, "assign", seat=0, to="cpu:easy") == "not_allowed rated"


def test_a_rated_quick_match_is_filled_with_the_nearest_rank():
    state = engine.set_up("diamond", {})
    for is_rated, level in (True, "20kyu"), (False, "normal"):
        table = Table(opening.for_match(ann, state, 1_000_000, is_rated, "20kyu")).ask(ann, "join")
        assert table.wait(seconds=15).room.seats[1].level == level
