"""Positions for the tests: written square by square, or reached by chance."""

from random import Random

from hopstar_engine import new_game

FLAT = ("scorpion", "frontier", "phoenix")
GAMES = (*FLAT, "dragonchess")


def setup(game, pieces, turn=0, rest="- - 0 1"):
    """The game with `pieces`, such as "Ke1 ke8" or "K2g1 k2g8"."""
    grid = new_game(game).board.tables.grid
    cells = bytearray(len(grid.names))
    for piece in pieces.split():
        cells[grid.squares[piece[1:]]] = grid.codes[piece[0]]
    tail = "gs"[turn] if game == "dragonchess" else f"{'wb'[turn]} {rest}"
    return new_game(game, position=f"{grid.write(cells)} {tail}")


def after(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def targets(state, square):
    return {choice["to"] for choice in state.guides()["choices"] if choice["from"] == square}


def wander(state, seed, plies):
    """Each move of a random game, with the state after it."""
    chance = Random(seed)
    for _ in range(plies):
        if state.turn is None:
            return
        move = chance.choice(sorted(state.legal_moves()))
        state = state.play(move)
        yield move, state
