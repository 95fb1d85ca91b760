import pytest

from hopstar_engine.record import read_record, write_record
from hopstar_server.room import clocks, recording
from tests.engine.chess.positions import GAMES, setup
from tests.support.table import Table, ann, ben, cho

MINUTE = {"total_ms": 60_000}
LAG = clocks.LAG_MS / 1000


def left(table):
    return [ms / 1000 for ms in table.room.clocks.left_ms]


def test_there_is_no_clock_unless_one_is_asked_for():
    table = Table.playing(ann, ben).wait(seconds=10**7)
    assert (table.room.clocks, table.room.status) == (None, "playing")


def test_the_clock_starts_with_the_game_and_not_with_the_room():
    table = Table.create(ann, "me", "open", clock=MINUTE).wait(seconds=600).ask(ben, "join")
    assert table.wait(seconds=60).room.status == "playing"


def test_a_move_costs_its_time_less_a_little_for_lag_and_earns_the_increment():
    table = Table.playing(ann, ben, clock=MINUTE | {"increment_ms": 2000})
    assert left(table.wait(seconds=10 + LAG).move(ann)) == [52, 60]
    assert left(table.wait(seconds=LAG / 2).move(ben)) == [52, 62]


def test_running_out_of_time_is_resigning():
    table = Table.playing(ann, ben, clock=MINUTE).move(ann)
    assert table.wait(seconds=60).result is None
    assert table.wait(seconds=LAG).result == ((1, 2), "timeout")
    assert left(table) == [60, 0]


def test_with_three_seats_a_cpu_plays_on_for_whoever_ran_out():
    table = Table.playing(ann, ben, cho, clock=MINUTE).wait(seconds=62)
    assert (table.room.last.finished, table.room.turn) == ((3, None, None), 1)


def test_a_flag_that_fell_unseen_fell_at_the_right_time_and_beats_a_late_move():
    table = Table.playing(ann, ben, clock=MINUTE)
    began = table.now
    assert table.skip(seconds=3600).refusal(ann, "move", ply=0, move="n1-l6") == "not_your_turn"
    assert table.room.ended.at == began + 60_000 + clocks.LAG_MS


def test_cpus_are_not_timed_but_a_latecomer_in_their_seat_is():
    table = Table.playing(ann, "cpu:easy", clock=MINUTE).ask(ann, "assign", seat=1, to="open")
    assert table.move(ann).skip(seconds=3600).settle().result is None
    assert table.ask(ben, "join").wait(seconds=61).result == ((1, 2), "timeout")


def test_past_the_limit_for_a_move_a_cpu_moves_for_you():
    table = Table.playing(ann, ben, clock={"per_move_ms": 10_000})
    assert table.wait(seconds=10).ply == 0
    assert (table.wait(seconds=LAG).ply, table.room.last.covered) == (1, True)
    assert left(table.wait(seconds=9).move(ben)) == [10, 10]


def test_an_outage_is_refunded_once_however_many_nodes_saw_it():
    table = Table.playing(ann, ben, clock=MINUTE).skip(seconds=10)
    began = table.now
    table.outages = [(began, table.skip(seconds=300).now)]
    assert left(table.settle()) == [50, 60]
    table.outages = [(began - 200, table.now - 200)]
    assert left(table.skip(seconds=5 + LAG).move(ann)) == [45, 60]


def test_several_outages_in_one_turn_are_each_refunded():
    table = Table.playing(ann, ben, clock=MINUTE)
    for _ in range(3):
        table.outages.append((table.skip(seconds=10).now, table.skip(seconds=100).now))
    assert left(table.skip(seconds=LAG).move(ann)) == [30, 60]


def test_an_outage_does_not_raise_a_flag_that_had_already_fallen():
    table = Table.playing(ann, ben, clock=MINUTE).skip(seconds=70)
    table.outages = [(table.now, table.skip(seconds=300).now)]
    assert table.settle().result == ((2, 1), "timeout")


def drained():
    table = Table.playing(ann, ben, clock=MINUTE, cover_after_ms=None).skip(seconds=10 + LAG)
    return table.record(clocks.pause(table.room, table.now)).skip(seconds=3600)


def test_a_clock_paused_by_a_drain_runs_again_when_its_player_returns():
    assert left(drained().wait(seconds=5 + LAG).move(ann)) == [45, 60]


def test_a_pause_outlasts_the_news_that_its_player_was_sent_away():
    table = Table.playing(ann, ben, clock=MINUTE)
    table.record(clocks.pause(table.room, table.now)).wait(seconds=1).disconnect(ann)
    assert table.wait(seconds=5).room.clocks.since is None


def test_a_paused_clock_does_not_wait_for_ever_for_its_player():
    table = drained().disconnect(ann)
    assert table.wait(seconds=60).result is None
    assert table.wait(seconds=1).result == ((2, 1), "timeout")


def test_a_takeback_gives_no_time_back():
    table = Table.playing(ann, "cpu:easy", clock=MINUTE).skip(seconds=10 + LAG).move(ann)
    table.wait(seconds=0.9).skip(seconds=5 + LAG).ask(ann, "propose", kind="takeback")
    assert (left(table), table.room.clocks.since) == ([45, 60], table.now)


def test_takebacks_do_not_earn_increments():
    table = Table.playing(ann, "cpu:easy", clock=MINUTE | {"increment_ms": 5000})
    for _ in range(3):
        table.move(ann).ask(ann, "propose", kind="takeback")
    assert left(table) == [60, 60]


BLITZ = {"total_ms": 3000, "increment_ms": 10_000}


def test_a_takeback_does_not_take_an_increment_that_has_been_spent():
    table = Table.playing(ann, "cpu:easy", clock=BLITZ).move(ann).wait(seconds=0.9 + 4 + LAG)
    assert left(table.ask(ann, "propose", kind="takeback"))[0] == 9
    assert table.wait(seconds=9).result is None


def test_an_increment_that_was_kept_is_not_earned_again():
    table = Table.playing(ann, "cpu:easy", clock=BLITZ)
    for _ in range(5):
        assert left(table.move(ann).ask(ann, "propose", kind="takeback"))[0] == 13
    assert left(table.move(ann))[0] == 13
    assert left(table.wait(seconds=0.9).move(ann))[0] == 23


def test_moving_and_taking_back_does_not_put_off_the_flag():
    table = Table.playing(ann, "cpu:easy", clock=BLITZ).move(ann)
    for _ in range(3):
        table.ask(ann, "propose", kind="takeback").wait(seconds=4 + LAG).move(ann)
    assert table.ask(ann, "propose", kind="takeback").wait(seconds=2).result == ((2, 1), "timeout")


def test_agreeing_to_a_takeback_does_not_empty_ones_own_clock():
    table = Table.playing(ann, ben, cho, clock=BLITZ).move(ann).move(ben).move(cho).move(ann)
    table.ask(cho, "propose", kind="takeback").answer(ann, True).wait(seconds=8 + LAG)
    table.answer(ben, True).ask(ben, "propose", kind="takeback")
    table.answer(ann, True).answer(cho, True)
    assert (left(table), table.room.turn) == ([13, 5, 13], 1)


def test_a_takeback_gives_a_whole_limit_for_the_move():
    table = Table.playing(ann, ben, clock={"per_move_ms": 10_000}).move(ann).wait(seconds=9)
    table.ask(ann, "propose", kind="takeback").answer(ben, True)
    assert (left(table), table.wait(seconds=10).ply) == ([10, 10], 0)


def chess(game, pieces):
    if game == "dragonchess":
        pieces = " ".join(f"{piece[0]}2{piece[1:]}" for piece in pieces.split()).replace("Q", "M")
    position = setup(game, pieces).position
    return Table.playing(ann, ben, game=game, position=position, clock=MINUTE)


@pytest.mark.parametrize("game", GAMES)
def test_running_out_of_time_against_a_bare_king_is_a_draw(game):
    table = chess(game, "Ke1 Qd2 ke8").wait(seconds=61)
    assert table.result == ((1, 1), "timeout")
    record = read_record(write_record(recording.of_log(table.log)[0]))
    assert (record.places, record.reason) == table.result


@pytest.mark.parametrize("game", GAMES)
def test_a_bare_king_loses_on_time_and_wins_by_resignation(game):
    assert chess(game, "Ke1 Qd2 ke8").move(ann).wait(seconds=61).result == ((1, 2), "timeout")
    assert chess(game, "Ke1 Qd2 ke8").ask(ann, "resign").result == ((2, 1), "resigned")


def test_one_pawn_is_enough_to_win_on_time():
    assert chess("frontier", "Ke1 Qd2 ke8 pa7").wait(seconds=61).result == ((2, 1), "timeout")
