import json

import pytest

from hopstar_engine import new_game
from hopstar_engine.chess import movement
from tests.engine.chess.positions import FLAT
from tests.support.paths import VECTORS

pytestmark = pytest.mark.slow


def vectors(name):
    lines = (VECTORS / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def count(board, depth):
    return sum(count(after, depth - 1) for _, after in movement.legal(board)) if depth else 1


@pytest.mark.parametrize(("name", "size"), [("fairy-chess", 120), ("dragonchess", 60)])
def test_the_moves_and_their_results_agree_with_the_vectors(name, size):
    assert len(vectors(name)) == size
    for vector in vectors(name):
        state = new_game(vector["game"], position=vector["position"])
        assert sorted(state.legal_moves()) == sorted(vector["moves"]), vector["position"]
        move, board = vector["play"]
        assert state.play(move).position.startswith(f"{board} ")


@pytest.mark.parametrize("game", FLAT)
def test_the_counts_to_three_plies_agree_with_the_vectors(game):
    own = [vector for vector in vectors("chess-perft") if vector["game"] == game]
    assert len(own) == 7
    for vector in own:
        board = new_game(game, position=vector["position"]).board
        assert [count(board, depth) for depth in (1, 2, 3)] == vector["counts"][:3]


def test_dragonchess_has_the_known_counts_from_its_start():
    board = new_game("dragonchess").board
    assert [count(board, depth) for depth in (1, 2, 3)] == [90, 8_094, 735_480]
