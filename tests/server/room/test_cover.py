from hopstar_server.room import deadlines, recording
from hopstar_server.room.environment import Person
from tests.support.table import Table, ann, ben, cho


def test_a_cpu_covers_an_absent_player_until_they_return():
    table = Table.playing(ann, ben).disconnect(ben).move(ann)
    assert (table.wait(seconds=29).ply, table.covered) == (1, ())
    assert (table.wait(seconds=1).ply, table.covered) == (2, (1,))
    assert table.move(ann).wait(seconds=1).ply == 4
    assert table.reconnect(ben).covered == ()
    assert table.move(ann).wait(seconds=600).ply == 5


def test_the_record_marks_covered_moves():
    table = Table.playing(ann, ben).disconnect(ben).move(ann).wait(seconds=30)
    record, frames = recording.of_log(table.reconnect(ben).move(ann).move(ben).log)
    assert record.covered == {1}
    assert [frame.covered for frame in frames] == [False, False, True, False, False]


def test_a_game_against_cpus_and_bots_alone_just_waits():
    assert Table.playing(ann, "cpu:easy").disconnect(ann).wait(seconds=600).ply == 0
    assert Table.playing(ann, Person("b", bot=True)).disconnect(ann).wait(seconds=600).ply == 0


def test_nobody_is_covered_while_nobody_else_waits():
    assert Table.playing(ann, ben).disconnect(ann).disconnect(ben).wait(seconds=600).ply == 0
    resigned = Table.playing(ann, ben, cho).ask(cho, "resign").disconnect(ann).disconnect(ben)
    assert resigned.wait(seconds=600).ply == 0


def test_a_room_can_change_the_delay_or_switch_cover_off():
    assert Table.playing(ann, ben, cover_after_ms=5000).disconnect(ann).wait(seconds=5).ply == 1
    table = Table.playing(ann, ben).ask(ann, "configure", cover_after_ms=None)
    assert table.move(ann).disconnect(ben).wait(seconds=86_400).ply == 1


def test_what_the_cpu_chose_is_dropped_if_the_player_returns_or_moves_first():
    table = Table.playing(ann, ben).disconnect(ann).skip(seconds=30)
    line = table.room.moves
    assert deadlines.cpu_move(table.room, line, "n1-l6", table.env)
    assert not deadlines.cpu_move(table.room, line, "n1-l6", table.reconnect(ann).env)
    table.move(ann).move(ben).disconnect(ann).skip(seconds=30)
    assert not deadlines.cpu_move(table.room, line, "n1-l6", table.env)


def test_after_a_few_covered_turns_the_game_waits_with_its_clock_stopped():
    table = Table.playing(ann, ben, cover_turns=2, clock={"total_ms": 600_000}).disconnect(ben)
    for _ in range(2):
        table.move(ann).wait(seconds=30)
    assert (table.move(ann).wait(seconds=86_400).ply, table.covered, table.result) == (5, (), None)
    table.reconnect(ben).move(ben).disconnect(ben).move(ann)
    assert (table.wait(seconds=30).ply, table.covered) == (8, (1,))


def test_a_player_who_is_awaited_is_not_moved_for_by_the_clock_either():
    table = Table.playing(ann, ben, cover_turns=1, clock={"per_move_ms": 10_000}).disconnect(ben)
    assert table.move(ann).wait(seconds=11).move(ann).wait(seconds=86_400).ply == 3
    assert table.reconnect(ben).wait(seconds=1).ply == 3
