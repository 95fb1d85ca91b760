"""The four CPUs of each chess game."""

from math import inf
from random import Random
from time import perf_counter

from hopstar_engine.chess import movement, notation
from hopstar_engine.chess.cpu import mage_ending
from hopstar_engine.chess.cpu.evaluation import Evaluation
from hopstar_engine.chess.cpu.search import Search
from hopstar_engine.chess.state import ChessState


def _noise(state: ChessState, chance: Random, most: int) -> dict[int, int]:
    return {move: chance.randint(0, most) for move, _ in movement.legal(state.board)}


def _easy(state: ChessState, chance: Random, _seconds: float) -> str:
    """Grabs what it notices, and never asks what the reply will be."""
    board = state.board
    evaluation = Evaluation(board)
    noise = _noise(state, chance, 120)
    noticed = [move for move in noise if chance.random() < 0.5] or list(noise)
    total = evaluation.total(board)
    move = max(noticed, key=lambda move: evaluation.total_after(board, move, total) + noise[move])
    return notation.write_move(board.tables, move)


def _normal(state: ChessState, chance: Random, _seconds: float) -> str:
    """Sees a move, the reply and the captures that follow, but is careless of where pieces go."""
    move = Search(state, work=2_000).choose(_noise(state, chance, 45), depth=2, mate_in=1)
    return notation.write_move(state.board.tables, move)


def _strong(state: ChessState, chance: Random, _seconds: float) -> str:
    """Sees short combinations: some four plies, and more as the board empties."""
    move = Search(state, work=4_000).choose(_noise(state, chance, 8), depth=8, mate_in=1)
    return notation.write_move(state.board.tables, move)


def _master(state: ChessState, chance: Random, seconds: float) -> str:
    # The margin is for freeing the search's memory.
    return best_move(state, chance, deadline=perf_counter() + 0.97 * seconds)


def best_move(state: ChessState, chance: Random, work: float = inf, deadline: float = inf) -> str:
    """What `master` plays when it may visit `work` positions, or think until `deadline`."""
    noise = _noise(state, chance, 4)
    if perfect := mage_ending.best_moves(state.board):
        noise = {move: noise[move] for move in perfect}
    move = Search(state, work, deadline).choose(noise, mate_in=2)
    return notation.write_move(state.board.tables, move)


LEVELS = {"easy": _easy, "normal": _normal, "strong": _strong, "master": _master}
