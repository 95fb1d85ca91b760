"""A tournament's table never holds up its round, and obeys its organiser."""

import pytest
from msgspec.structs import replace

from hopstar_engine.record import read_record, write_record
from hopstar_server.room import coaching, deadlines, erasing, opening, organising, recording
from tests.support.table import TOURNAMENT, Table, ann, ben, cho, dai, reason_of, with_rights

organiser = with_rights(dai, organises=(TOURNAMENT,))


def playing(*players, **fields):
    table = Table.of_tournament(*players, **fields)
    for one in filter(None, players):
        table.ask(one, "join")
    return table


def pause(table, paused=True):
    return table.record(organising.set_paused(table.room, paused, table.now))


def test_play_starts_when_the_last_sits_down_and_nobody_else_can():
    table = Table.of_tournament(ann, ben).ask(ann, "join")
    assert table.refusal(cho, "join") == "room_full no_free_seat"
    assert table.disconnect(ann).ask(ben, "join").room.status == "playing"
    assert table.room.clocks.since == table.now


def test_a_no_show_forfeits():
    table = Table.of_tournament(ann, ben).ask(ben, "join")
    assert table.wait(seconds=59).room.status == "waiting"
    assert (table.wait(seconds=1).result, table.room.forfeited) == (((2, 1), "forfeit"), (0,))


@pytest.mark.parametrize("players", [(ann, ben), (ann, ben, cho)])
def test_if_nobody_comes_nobody_wins(players):
    table = Table.of_tournament(*players).wait(seconds=60)
    assert table.result == ((1,) * len(players), "forfeit")
    assert table.room.forfeited == tuple(range(len(players)))


def test_at_three_a_cpu_plays_for_a_no_show_who_stays_last():
    table = Table.of_tournament(ann, ben, cho).ask(ben, "join").ask(cho, "join").wait(seconds=61)
    assert (table.ply, table.room.last.finished) == (1, (3, None, None))
    assert table.ask(ann, "join").ask(cho, "resign").result == ((3, 1, 2), "resigned")


def test_a_no_show_against_cpus_ends_the_game():
    assert Table.of_tournament(None, ann, None).wait(seconds=60).room.forfeited == (1,)


def test_a_leaver_is_covered_and_then_forfeits():
    table = playing(ann, ben).disconnect(ann).wait(seconds=31)
    assert table.ply == 1
    assert table.move(ben).wait(seconds=50).move(ben).wait(seconds=38).result is None
    assert table.wait(seconds=1).result == ((2, 1), "forfeit")


def test_a_deserted_table_is_opened_and_forfeited_with_no_move_made():
    table = playing(ann, ben).disconnect(ann).disconnect(ben)
    assert deadlines.unwatched_deadline(table.room) == table.now + 60_000
    assert (table.wait(seconds=120).ply, table.room.forfeited) == (0, (0, 1))


def test_a_node_that_has_only_glanced_at_a_room_forfeits_nobody():
    table = playing(ann, ben).disconnect(ann).disconnect(ben).skip(seconds=600)
    assert not deadlines.overdue(table.room, replace(table.env, is_watched=False))


def test_somebody_who_stays_and_never_moves_forfeits_on_the_fourth_turn():
    table = playing(ann, ben)
    for _ in range(3):
        table.wait(seconds=61).move(ben)
    assert table.wait(seconds=61).result == ((2, 1), "forfeit")


def test_a_pause_stops_moves_clocks_cpus_and_forfeits():
    table = pause(playing(ann, ben, None).skip(seconds=20)).disconnect(ben)
    assert table.refusal(ann, "move", ply=0, move="x") == "not_allowed paused"
    assert (table.wait(seconds=3600).ply, table.result) == (0, None)
    assert deadlines.unwatched_deadline(table.room) is None
    pause(table, False).wait(seconds=29)
    assert (table.room.clocks.left_ms[0], table.covered) == (40_300, ())
    assert table.move(ann).wait(seconds=3).ply == 3


def test_a_game_that_starts_in_a_pause_has_no_clock_running():
    table = pause(Table.of_tournament(ann, ben)).ask(ann, "join").ask(ben, "join")
    assert table.wait(seconds=600).room.clocks.since is None
    assert pause(table, False).wait(seconds=2).room.clocks.since is not None


def test_after_a_pause_a_table_waits_its_whole_time_again():
    table = pause(Table.of_tournament(ann, ben).ask(ann, "join").wait(seconds=50)).wait(seconds=600)
    assert pause(table, False).wait(seconds=59).result is None
    assert table.wait(seconds=1).room.forfeited == (1,)


def test_the_bell_ends_a_game_as_it_stands_even_in_a_pause():
    table = pause(playing(ann, ben, cho).ask(ann, "resign").wait(seconds=1).move(ben))
    assert table.ask(organiser, "adjudicate").result == ((3, 1, 2), "adjudicated")


def test_the_bell_at_a_table_that_has_not_begun_is_a_draw_among_those_who_came():
    table = Table.of_tournament(ann, ben, cho).ask(ann, "join").ask(cho, "join")
    assert table.ask(organiser, "adjudicate").result == ((1, 3, 1), "adjudicated")


def test_removing_a_player_is_a_forfeit():
    table = playing(ann, ben).ask(organiser, "remove", player="ann")
    assert (table.result, table.room.barred) == (((2, 1), "forfeit"), ("ann",))


def test_an_erased_players_seat_is_not_opened_to_others():
    table = Table.of_tournament(ann, ben)
    assert erasing.withdraw(table.room, {"ann"}, table.env) == []


def test_there_is_no_help_and_no_rearranging():
    table = playing(ann, None).move(ann).wait(seconds=1)
    assert reason_of(coaching.position_to_hint, table.room, "ann") == "no_hints"
    assert table.refusal(ann, "propose", kind="takeback") == "not_allowed tournament"
    assert table.refusal(ann, "configure", chat="text") == "not_allowed not_host"
    assert table.refusal(organiser, "configure", public=True) == "not_allowed tournament"
    assert table.refusal(organiser, "assign", seat=1, to="open") == "not_allowed tournament"
    assert Table.of_tournament(ann, ben).refusal(ann, "leave") == "not_allowed tournament"
    assert reason_of(opening.for_rematch, table.ask(ann, "resign").room, ann) == "tournament"


@pytest.mark.parametrize(
    "ended",
    [
        lambda: Table.of_tournament(ann, ben, cho).wait(seconds=60),
        lambda: Table.of_tournament(ann, ben).ask(ann, "join").wait(seconds=60),
        lambda: playing(ann, ben).move(ann).ask(organiser, "adjudicate"),
    ],
)
def test_the_record_of_each_new_ending_opens(ended):
    table = ended()
    record = read_record(write_record(recording.of_log(table.log)[0]))
    assert (record.places, record.reason) == table.result
