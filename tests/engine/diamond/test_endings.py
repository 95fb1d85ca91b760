import pytest

from hopstar_engine import IllegalMove, new_game
from hopstar_engine.diamond.standings import Standings
from tests.engine.diamond.boards import arrange, goal


def played(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def test_a_full_goal_finishes_only_with_the_king_on_the_apex():
    crowned = arrange({"A": "a1", "a": goal(but="a1 e7") + " f6"}, players=1).play("f6-e7")
    assert (crowned.turn, crowned.places, crowned.reason) == (None, (1,), "finished")
    astray = arrange({"A": "b1", "a": goal(but="b1 e7") + " f6"}, players=1).play("f6-e7")
    assert (astray.turn, astray.places, astray.facts()) == (0, None, {"distances": [1]})


def test_an_ended_game_has_no_moves_and_stays_as_it_is():
    ended = arrange({"A": "a1", "a": goal(but="a1 e7") + " f6"}).play("f6-e7")
    assert ended.position.endswith(" -")
    assert (ended.legal_moves(), ended.guides()) == ((), {"hops": {}})
    assert ended.settle().reason == "finished"
    with pytest.raises(IllegalMove) as caught:
        ended.play("e7-f6")
    assert caught.value.reason == "game_over"


def three_nearly_home():
    options = {"preset": "chinese", "players": 3}
    pieces = {
        "a": goal(0, "d2", **options) + " e6",
        "b": goal(1, "k10", **options) + " k9",
        "c": goal(2, "k2", **options) + " k3",
    }
    return arrange(pieces, turn="b", **options)


def test_three_seats_play_on_for_second_place_without_the_winner():
    state = three_nearly_home().play("k9-k10")
    assert (state.finished, state.places) == ((None, 1, None), None)
    state = played(state, "k3-k4 e6-f6")
    assert state.turn == 2
    assert "skipped" not in state.facts()
    assert played(state, "k4-k3 f6-e6 k3-k2").places == (3, 1, 2)


def test_a_swap_that_finishes_two_seats_puts_the_mover_first():
    options = {"preset": "chinese"}
    pieces = {"a": goal(0, "d1", **options) + " n1", "b": goal(1, "n1", **options) + " d1"}
    assert arrange(pieces, "a", **options).play("n1~d1").places == (1, 2)
    assert arrange(pieces, "b", **options).play("d1~n1").places == (2, 1)


def test_settling_ranks_by_distance_and_equals_share_a_place():
    start = new_game("diamond", {"players": 3})
    assert start.settle().places == (1, 1, 1)
    assert start.play("m7-l7").settle().places == (1, 2, 2)
    settled = played(start, "m7-l7 g3-g4").settle()
    assert (settled.places, settled.reason, settled.turn) == ((1, 1, 3), "settled", None)
    assert settled.position.endswith(" -")


def test_settling_keeps_the_order_of_those_who_have_finished():
    options = {"preset": "chinese", "players": 4}
    pieces = {
        "a": goal(0, "d2", **options) + " e6",
        "b": goal(1, **options),
        "c": "i1 i2 i3 i4 i5 i6 i7 i8 i9 j5",
        "d": "h3 h4 h5 h6 h7 h8 h9 g5 g6 g7",
    }
    state = arrange(pieces, **options).play("e6-d2")
    assert state.finished == (2, 1, None, None)
    assert state.settle().places[:2] == (2, 1)
    assert new_game("diamond", options, state.position).finished == (1, 1, None, None)


def test_thirty_idle_moves_a_seat_end_the_game():
    state = played(new_game("diamond"), "n2-l7 g3-g4" + " l7-n2 g4-g3 n2-l7 g3-g4" * 14)
    state = played(state, "l7-n2 g4-g3 n2-l7")
    assert state.turn == 1
    assert state.play("g3-g4").reason == "stalled"
    assert state.play("g3-g4").places == (1, 2)
    assert state.play("f3-h3").reason is None


def test_a_thousand_moves_a_seat_end_the_game():
    rules = new_game("diamond", {"players": 3}).rules
    opening = Standings.opening((9, 9, 9))
    assert opening._replace(moves=2998).after([(0, -1)]).ending(rules) is None
    assert opening._replace(moves=2999).after([(0, -1)]).ending(rules) == "stalled"


def test_a_seat_with_no_move_is_skipped():
    options = {"board": "small", "camp": "tip", "king": False, "swap": False, "seating": "facing"}
    options |= {"players": 3}
    wall = {"b": "j4 j5 j6 j7 i3 i4", "c": "i5 i6 h7 d5 d6 i7"}
    state = arrange(wall, turn="c", **options)
    after = state.play("d5-e5")
    assert (after.turn, after.facts()["skipped"]) == (1, [0])
    assert arrange(wall, turn="a", **options).turn == 1
