from hopstar_server.room import clocks, deadlines
from tests.support.table import Table, ann, ben

DAY = 86_400
SLOW = {"pace": "slow", "clock": {"per_move_ms": DAY * 1000}}


def test_nobody_is_covered_and_the_host_stays():
    table = Table.playing(ann, ben, pace="slow")
    assert table.refusal(ann, "configure", cover_after_ms=1000) == "bad_request"
    assert table.disconnect(ann).wait(seconds=30 * DAY).ply == 0
    assert (table.room.host, table.result) == ("ann", None)


def test_each_move_has_its_days_and_then_the_game_is_lost():
    table = Table.playing(ann, ben, **SLOW).disconnect(ben).skip(DAY - 1).move(ann).disconnect(ann)
    assert (deadlines.unwatched_deadline(table.room) - table.now) // 1000 == DAY
    assert table.wait(DAY - 1).result is None
    assert (table.wait(2).result, table.ply) == (((1, 2), "timeout"), 1)


def test_no_clock_runs_until_an_absent_host_has_seen_the_game():
    table = Table.create(ann, "me", "open", **SLOW).disconnect(ann).ask(ben, "join").disconnect(ben)
    assert deadlines.unwatched_deadline(table.room) is None
    assert table.wait(5 * DAY).result is None
    assert table.reconnect(ann).wait(DAY + 1).result == ((2, 1), "timeout")


def test_a_takeback_waits_for_an_answer_and_gives_a_whole_turn():
    table = Table.playing(ann, ben, **SLOW).disconnect(ben).move(ann)
    table.ask(ann, "propose", kind="takeback").disconnect(ann).wait(DAY - 1)
    table.reconnect(ben).answer(ben, accept=True)
    assert (table.wait(DAY - 1).ply, table.result) == (0, None)


def test_only_a_slow_games_stopped_clock_starts_with_nobody_there():
    for pace, starts in ("live", False), ("slow", True):
        table = Table.playing(ann, ben, pace=pace, clock={"total_ms": 60_000})
        assert deadlines.unwatched_deadline(table.room)
        table.record(clocks.pause(table.room, table.now))
        assert (deadlines.unwatched_deadline(table.room) is not None) == starts
