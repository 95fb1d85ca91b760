"""Rooms that are opened with `moves`."""

import functools

import pytest

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_protocol.errors import Refusal
from hopstar_server.room import opening, past, recording
from tests.support.table import Table, ann, ben

OPENING = ["n2-l7", "g3-g4", "m5-l5"]
SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]
FOUR = {"preset": "standard", "board": "small", "camp": "tip", "players": 4}
SOLO = {"preset": "ten", "players": 1}


@functools.cache
def race(**options):
    """The moves of a whole game, and the state before each and after the last."""
    moves, states = [], [new_game("diamond", options)]
    while states[-1].turn is not None:
        moves.append(choose_move(states[-1], "normal", seed=len(moves)))
        states.append(states[-1].play(moves[-1]))
    return moves, states


def test_seats_that_had_finished_keep_their_order():
    moves, states = race(**FOUR)
    table = Table.create(ann, *["me"] * 4, options=FOUR, moves=moves[:-1])
    assert {1, 2} <= set(table.room.last.finished)
    assert table.move(ann, moves[-1]).result == (states[-1].places, "finished")


def test_a_puzzle_counts_the_moves_made_before():
    moves, _ = race(**SOLO)
    table = Table.create(ann, "me", options=SOLO, moves=moves[:-1]).move(ann, moves[-1])
    assert (table.ply, table.result) == (len(moves), ((1,), "finished"))


def test_repetitions_count_from_the_start():
    table = Table.create(ann, "me", "me", game="frontier", moves=(SHUFFLE * 2)[:-1])
    assert table.move(ann, SHUFFLE[-1]).result == ((1, 1), "repetition")


def test_the_count_towards_stalling_goes_on():
    there_and_back = ["m5-l5", "g3-g4", "l5-m5", "g4-g3"]
    state, moves = new_game("diamond"), []
    while state.turn is not None:
        moves.append(there_and_back[len(moves) % 4])
        state = state.play(moves[-1])
    table = Table.create(ann, "me", "me", moves=moves[:-1]).move(ann, moves[-1])
    assert table.result == (state.places, "stalled")


def test_the_clock_starts_full_for_the_seat_to_move_once_everybody_is_there():
    table = Table.create(ann, "me", "open", moves=OPENING, clock={"total_ms": 60_000})
    assert table.wait(120).refusal(ann, "propose", kind="takeback") == "not_your_turn"
    table.ask(ben, "join")
    assert (table.room.turn, table.room.clocks.left_ms) == (1, (60_000, 60_000))
    assert table.wait(61).result == ((1, 2), "timeout")


def test_a_takeback_into_those_moves_costs_no_increment_that_was_never_given():
    clock = {"total_ms": 60_000, "increment_ms": 10_000}
    table = Table.create(ann, "me", "me", moves=OPENING, clock=clock)
    table.ask(ann, "propose", kind="takeback")
    assert (table.ply, table.room.clocks.left_ms) == (2, (60_000, 60_000))
    table.move(ann).ask(ann, "propose", kind="takeback")
    assert (table.ply, table.room.clocks.left_ms) == (2, (60_000, 60_000))


def test_the_record_has_the_whole_game_and_a_rematch_begins_at_its_start():
    table = Table.playing(ann, ben, moves=OPENING).move(ben, "g1-g3-g5").ask(ann, "resign")
    record, _ = recording.of_log(table.log)
    assert (record.start, record.moves) == (new_game("diamond").position, (*OPENING, "g1-g3-g5"))
    again = Table(opening.for_rematch(table.room, ann))
    assert (again.ply, again.room.last.turn) == (0, 1)


def test_the_states_that_come_with_the_events_spare_a_node_from_replaying_them():
    moves, states = race(**FOUR)
    room = Table.create(ann, *["me"] * 4, options=FOUR, moves=moves[:40]).room
    past.lend_states(past.replay(states[0], moves[:40]), room.opened, room)
    for ply in (40, 35):
        state = room.moves.cut(ply).state(lambda: pytest.fail("It began from the start."))
        assert state.position == states[ply].position


def test_a_room_with_other_moves_is_lent_no_state():
    room = Table.create(ann, "me", "me", moves=["n1-l6"]).room
    past.lend_states(past.replay(room.start(), OPENING[:1]), room.opened, room)
    assert room.moves.state(room.start).path == ("n1", "l6")


def test_a_seat_that_has_finished_cannot_be_left_open_for_nobody_to_take():
    moves, states = race(**FOUR)
    seats = ["open" if place == 1 else "me" for place in states[-2].finished]
    with pytest.raises(Refusal, match="has finished"):
        Table.create(ann, *seats, options=FOUR, moves=moves[:-1])


@pytest.mark.parametrize(
    ("fields", "named", "code", "ply"),
    [
        ({"moves": ["n2-l7", "n1-l6"]}, "n1", "illegal_move", 1),
        ({"game": "frontier", "moves": SHUFFLE * 3}, "with move 8", "bad_request", None),
        ({"moves": OPENING, "random_first": True}, "`random_first`", "bad_request", None),
        ({"moves": ["n2-l7"] * 1001}, "1000", "bad_request", None),
    ],
)
def test_moves_that_cannot_be_played_on_are_refused_with_the_cause(fields, named, code, ply):
    with pytest.raises(Refusal, match=named) as refused:
        Table.create(ann, "me", "me", **fields)
    assert (refused.value.code, refused.value.ply) == (code, ply)
