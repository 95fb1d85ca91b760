"""The same machinery, set to orthodox chess, against python-chess."""

from random import Random

import chess
import pytest

from hopstar_engine.chess import fairy
from hopstar_engine.chess.state import ChessState


class Orthodox(ChessState):
    game = "orthodox"
    variant = fairy.ORTHODOX


def ending(board):
    endings = {
        "bare_kings": len(board.piece_map()) == 2,
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "repetition": board.is_repetition(3),
        "fifty_moves": board.halfmove_clock >= 100,
    }
    return next((reason for reason, holds in endings.items() if holds), None)


def play_beside_python_chess(position, seed):
    """The reason for the end, and the kinds of move that were seen."""
    chance, kinds = Random(seed), set()
    state, board = Orthodox.begin({}, position), chess.Board(position)
    while True:
        assert state.position == board.fen()
        assert state.reason == ending(board), state.position
        assert ("check" in state.facts()) == board.is_check()
        if state.reason:
            return state.reason, kinds
        moves = sorted(board.legal_moves, key=str)
        assert sorted(state.legal_moves()) == [move.uci() for move in moves], state.position
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        move = chance.choice(rare if rare and chance.random() < 0.5 else moves)
        board.push(move)
        state = state.play(move.uci())
        kinds.add(state.facts().get("kind"))


@pytest.mark.parametrize(
    ("position", "games", "reasons", "kinds"),
    [
        (chess.STARTING_FEN, 10, {"checkmate"}, {"promotion"}),
        (
            "r3k2r/pp1p1p1p/8/2P1P1P1/1p1p1p2/8/P1P1P1PP/R3K2R w KQkq - 0 1",
            10,
            {"bare_kings"},
            {"castle", "en_passant"},
        ),
        ("7k/5K2/8/6Q1/8/8/8/8 w - - 70 60", 30, {"stalemate", "fifty_moves"}, set()),
        ("k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - - 0 1", 3, {"repetition"}, set()),
    ],
)
def test_random_games_agree_move_by_move(position, games, reasons, kinds):
    results = [play_beside_python_chess(position, seed) for seed in range(games)]
    assert {reason for reason, _ in results} >= reasons
    assert set().union(*(seen for _, seen in results)) >= kinds


def test_a_pinned_pawn_leaves_no_en_passant_square():
    state = Orthodox.begin({}, "4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1").play("c7c5")
    assert state.position == "4k3/8/8/KPp4r/8/8/8/8 w - - 0 2"
