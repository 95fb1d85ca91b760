"""CPU players, for any game."""

from random import Random

from hopstar_engine.games import find_game
from hopstar_engine.quoting import quoted
from hopstar_engine.state import State

__all__ = ["choose_move", "levels"]


def levels(game: str) -> tuple[str, ...]:
    """The levels that `game` has, weakest first."""
    return tuple(find_game(game).players)


def choose_move(state: State, level: str, seconds: float = 1.0, seed: int | None = None) -> str:
    """A legal move for the seat to move. The same state and seed give the same move.

    Levels that do a fixed amount of work ignore `seconds`.
    """
    known = levels(state.game)
    if level not in known:
        raise ValueError(f"Unknown level {quoted(level)}. The levels are: {', '.join(known)}.")
    if state.turn is None:
        raise ValueError("The game is over, so there is no move to choose.")
    # With the position mixed in, one seed can serve a whole game without repeating its dice.
    chance = Random(None if seed is None else f"{seed} {state.position}")
    return find_game(state.game).players[level](state, chance, seconds)
