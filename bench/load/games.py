"""Seeded games, worked out beforehand so that the generator spends nothing on thinking."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import cast

from hopstar_engine import IllegalMove, State, new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.chess.state import QUIET_PLIES, ChessState

GAME = "diamond"
PLAYERS = 3
LONGEST = 1500

# Two such runs fit within the rule on stalling, in case a round of CPU moves gains no ground.
_DETOURS = 7
_PLIES_TO_SPARE = 6


Script = list[tuple[int, str]]
"""Each move with the seat that makes it."""


@cache
def ordinary(seed: int) -> Script:
    state, turns = new_game(GAME, {"players": PLAYERS}), []
    while state.turn is not None:
        move = choose_move(state, "normal", seed=seed)
        turns.append((state.turn, move))
        state = state.play(move)
    return turns


def long(seed: int, moves: int) -> Script:
    """A game of at least so many moves, in which the players mostly step out and back."""
    chance, state = Random(seed), new_game(GAME, {"players": PLAYERS})
    turns: Script = []
    while len(turns) <= moves:
        for move in _detour(state, chance) * _DETOURS + [""] * PLAYERS:
            if state.turn is None:
                raise ValueError(f"This game ends after {len(turns)} moves. Try another seed.")
            turns.append((state.turn, move or choose_move(state, "easy", seed=seed)))
            state = state.play(turns[-1][1])
    return turns


def dragonchess(seed: int, length: int) -> list[str]:
    """Aimless moves, with a capture or a pawn's move only when a draw is near."""
    chance, state, moves = Random(seed), cast(ChessState, new_game("dragonchess")), list[str]()
    while len(moves) < length:
        legal = state.legal_moves()
        must_reset = state.board.clock >= QUIET_PLIES - _PLIES_TO_SPARE
        for move in chance.sample(legal, len(legal)):
            after = state.play(move)
            if after.turn is not None and must_reset == (not after.board.clock):
                break
        if after.turn is None:
            raise ValueError(f"This game ends after {len(moves)} moves. Try another seed.")
        moves.append(move)
        state = after
    return moves


def _detour(start: State, chance: Random) -> list[str]:
    """A move for each seat and then its reverse, or nothing if none is found."""
    for _ in range(100):
        state, out, back = start, [], []
        with suppress(IllegalMove, IndexError):
            for _ in range(PLAYERS):
                out.append(chance.choice(state.legal_moves()))
                state = state.play(out[-1])
                back.append("-".join(reversed(state.path)))
            for move in back:
                state = state.play(move)
            if state.position == start.position:
                return out + back
    return []
