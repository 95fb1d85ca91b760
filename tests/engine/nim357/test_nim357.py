import pickle
from functools import cache
from itertools import pairwise, product

import pytest

from hopstar_engine import IllegalMove, InvalidSetup, new_game
from hopstar_engine.bots import choose_move, levels

PILES = list(product(range(4), range(6), range(8)))
RUNNING = [new_game("nim357", position=f"{a}/{b}/{c} a") for a, b, c in PILES[1:]]


@cache
def winner(state):
    """By trying everything."""
    if state.turn is None:
        return state.places.index(1)
    can_win = any(winner(state.play(move)) == state.turn for move in state.legal_moves())
    return state.turn if can_win else 1 - state.turn


def test_a_move_takes_the_top_coins_of_a_pile():
    state = new_game("nim357").play("c2")
    assert (state.position, state.path, state.turn) == ("3/5/5 b", ("c7", "c6"), 1)
    assert {"move": "b3", "from": "b5", "to": "b3", "kind": "take"} in state.guides()["choices"]
    assert [pile["coins"] for pile in state.layout()["piles"]] == [3, 5, 7]
    assert pickle.loads(pickle.dumps(state)) == state


def test_whoever_takes_the_last_coin_loses():
    state = new_game("nim357").play("a3").play("b5").play("c7")
    assert (state.position, state.reason, state.places) == ("0/0/0 -", "last_coin", (2, 1))
    assert state.settle() == state
    assert new_game("nim357", state.options, state.position).turn is None


def test_a_settled_game_is_a_draw():
    state = new_game("nim357").settle()
    assert (state.position, state.reason, state.places) == ("3/5/7 -", "settled", (1, 1))
    assert new_game("nim357", position=state.position) == state


def test_24_sets_of_piles_are_lost_and_the_start_is_won_by_taking_one():
    assert sum(map(winner, RUNNING)) == 24
    start = new_game("nim357")
    assert [move for move in start.legal_moves() if not winner(start.play(move))] == [
        "a1",
        "b1",
        "c1",
    ]


def test_master_wins_every_position_that_can_be_won():
    for state, seed in product(RUNNING, range(5)):
        assert winner(state.play(choose_move(state, "master", seed=seed))) == winner(state)


@pytest.mark.parametrize(("lower", "upper"), list(pairwise(levels("nim357"))))
def test_each_level_beats_the_one_below(lower, upper):
    won = 0
    for seed in range(100):
        state, seat = new_game("nim357"), seed % 2
        while state.turn is not None:
            state = state.play(
                choose_move(state, upper if state.turn == seat else lower, seed=seed)
            )
        won += state.places[seat] == 1
    assert won >= 70


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("0/5/7 a", "a1", "empty_pile"),
        ("3/5/7 a", "b6", "too_many"),
        ("3/5/7 -", "a1", "game_over"),
        *(("3/5/7 a", move, "malformed") for move in ("a0", "d1", "a01", "a1\n", "a１", "", None)),
    ],
)
def test_a_move_is_refused_with_its_reason(position, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        new_game("nim357", position=position).play(move)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("position", "cause"),
    [("4/5/7 a", "Pile a holds 3"), ("0/0/0 b", "No coins"), ("3/5 a", "three piles")],
)
def test_an_impossible_position_is_refused_with_the_cause(position, cause):
    with pytest.raises(InvalidSetup, match=cause):
        new_game("nim357", position=position)
