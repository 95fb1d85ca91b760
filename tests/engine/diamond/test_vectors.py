import json

import pytest

from hopstar_engine import IllegalMove, new_game
from tests.support.paths import VECTORS


def vectors(name):
    return [json.loads(line) for line in (VECTORS / name).read_text("utf-8").splitlines()]


def outline(move):
    """Paths of one length between the same two holes are as good as each other."""
    holes = move.split("-")
    return holes[0], holes[-1], len(holes)


@pytest.mark.parametrize("vector", vectors("diamond.jsonl"))
def test_the_engine_agrees_with_the_vector(vector):
    state = new_game("diamond", vector["options"], vector["position"])
    assert state.position == vector["position"]
    assert state.facts()["distances"] == vector["distances"]
    assert sorted(map(outline, state.legal_moves())) == sorted(map(outline, vector["moves"]))
    for move in vector["accepted"] + vector["moves"]:
        assert list(state.play(move).path) == move.replace("~", "-").split("-")
    for move in vector["refused"]:
        with pytest.raises(IllegalMove):
            state.play(move)
    move, board = vector["play"]
    assert state.play(move).position.split()[0] == board


@pytest.mark.parametrize("vector", vectors("diamond-solo.jsonl"))
def test_a_known_solution_finishes_the_puzzle_on_its_last_move(vector):
    state = new_game("diamond", vector["options"])
    for move in vector["solution"]:
        state = state.play(move)
    assert (state.turn, state.places, state.reason) == (None, (1,), "finished")


def sequences(state, length):
    moves = state.legal_moves()
    if length == 1:
        return len(moves)
    return sum(sequences(state.play(move), length - 1) for move in moves)


@pytest.mark.parametrize(
    ("preset", "players", "counts"),
    [
        ("standard", 2, [20, 400, 12_567, 395_128]),
        ("standard", 3, [20, 400, 8_000, 251_480]),
        ("ten", 2, [16, 259, 6_659, 172_681]),
        ("ten", 3, [16, 259, 4_240, 109_376]),
        ("chinese", 2, [14, 196, 4_648, 110_224]),
    ],
)
def test_the_sequences_of_moves_from_the_start_are_as_many_as_known(preset, players, counts):
    state = new_game("diamond", {"preset": preset, "players": players})
    assert [sequences(state, length) for length in (1, 2, 3, 4)] == counts
