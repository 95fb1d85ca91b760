import pytest

from hopstar_engine import new_game
from hopstar_server.room import opening
from tests.support.table import Table, ann, ben, cho

MINUTE = {"total_ms": 60_000}
HOUR = 3600


def without_its_host(**settings):
    table = Table.create(ann, "me", "open", **{"clock": MINUTE} | settings)
    return table.disconnect(ann).wait(seconds=10).ask(ben, "join")


def late(table):
    return [seat.name for seat in table.room.seats if seat.late]


@pytest.mark.parametrize("clock", [None, MINUTE, {"per_move_ms": 10_000}])
def test_a_host_who_left_before_the_friend_joined_loses_no_time_and_no_move(clock):
    table = without_its_host(clock=clock).wait(seconds=HOUR)
    assert (table.room.status, table.ply, table.covered, late(table)) == ("playing", 0, (), ["Ann"])


def test_the_clock_starts_when_the_late_player_comes():
    table = without_its_host().wait(seconds=HOUR).reconnect(ann)
    assert (table.wait(seconds=60).result, late(table)) == (None, [])
    assert table.wait(seconds=1).result == ((2, 1), "timeout")


def test_whoever_has_been_there_is_covered_like_anybody():
    table = without_its_host(clock=None).reconnect(ann).settle().disconnect(ann)
    assert table.wait(seconds=30).ply == 1


def test_asking_for_a_rematch_and_leaving_costs_nobody_any_time():
    over = Table.playing(ann, ben, clock=MINUTE).ask(ann, "resign")
    again = Table(opening.for_rematch(over.room, ann)).ask(ann, "join").disconnect(ann)
    again.wait(seconds=60).ask(ben, "join").wait(seconds=HOUR).move(ben).wait(seconds=HOUR)
    assert (again.result, again.ply, again.room.clocks.left_ms) == (None, 1, (60_000, 60_000))


def test_whoever_gave_up_waiting_is_waited_for_in_turn():
    table = without_its_host().disconnect(ben).wait(seconds=HOUR).reconnect(ann).move(ann)
    assert (table.wait(seconds=HOUR).result, table.ply) == (None, 1)
    assert table.reconnect(ben).wait(seconds=61).result == ((1, 2), "timeout")


def test_people_who_are_never_there_together_are_timed_after_two_rounds():
    table = without_its_host().move(ann).move(ben).move(ann)
    assert late(table.settle()) == ["Ann"]
    assert table.move(ben).settle().room.clocks.since == table.now


def test_a_reload_before_the_start_changes_nothing():
    table = Table.create(ann, "me", "open", clock=MINUTE).disconnect(ann).wait(seconds=2)
    assert table.reconnect(ann).ask(ben, "join").room.clocks.since == table.now


def test_starting_with_cpus_waits_for_a_guest_but_not_for_the_host_who_asks():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join").disconnect(ann).disconnect(ben)
    assert late(table.ask(ann, "start")) == ["Ben"]


def test_after_a_minute_whoever_waits_can_have_a_cpu_play_until_the_late_player_comes():
    table = without_its_host()
    assert table.refusal(ben, "assign", seat=0, to="open") == "not_allowed not_host"
    table.wait(seconds=60).ask(ben, "assign", seat=0, to="open").wait(seconds=1)
    assert (table.ply, table.room.clocks.since is not None) == (1, True)
    assert table.reconnect(ann).ask(ann, "join").room.seats_of("ann") == [0]


def test_the_host_cannot_replace_somebody_who_is_there():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join").disconnect(ben)
    table.ask(cho, "join")
    assert table.refusal(ann, "assign", seat=2, to="open") == "not_allowed seat_in_use"
    assert table.reconnect(ben).refusal(ann, "assign", seat=1, to="open").endswith("seat_in_use")


def match_that_starts_as_ann_goes():
    table = Table(opening.for_match(ann, new_game("diamond", {"players": 3}), 1_000_000))
    return table.ask(ann, "join").ask(ben, "join").wait(seconds=14).disconnect(ann).wait(seconds=2)


def test_a_quick_match_waits_for_a_reload():
    table = match_that_starts_as_ann_goes()
    assert (table.room.status, table.room.clocks.since) == ("playing", None)
    assert table.reconnect(ann).settle().room.clocks.since == table.now


def test_a_quick_match_does_not_wait_for_a_stranger_who_has_gone():
    table = match_that_starts_as_ann_goes().wait(seconds=4)
    assert (table.room.seats[0].kind, table.ply, late(table)) == ("cpu", 1, [])
