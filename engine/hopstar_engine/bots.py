"""CPU players, for any game."""

from random import Random

from hopstar_engine.games import GAMES, find_game
from hopstar_engine.quoting import quoted
from hopstar_engine.state import State
from hopstar_engine.thinking_time import check_seconds

__all__ = ["choose_move", "is_compiled", "levels", "ranks", "warm_up"]


def levels(game: str) -> tuple[str, ...]:
    """The levels that `game` has, weakest first."""
    return tuple(find_game(game).players)


def ranks(game: str) -> tuple[str, ...]:
    """The game's ladder, weakest first, or else its `levels`. Each rank serves as a level."""
    return tuple(find_game(game).ranks) or levels(game)


def is_compiled(game: str, level: str) -> bool:
    """Whether the level's first move in a process takes seconds longer, unless `warm_up` ran."""
    return level in find_game(game).compiled


def warm_up() -> None:
    """Block until every compiled level is ready."""
    for game in GAMES.values():
        for prepare in set(game.compiled.values()):
            prepare()


def choose_move(state: State, level: str, seconds: float = 1.0, seed: int | None = None) -> str:
    """A legal move for the seat to move.

    `level` is one of `levels` or of `ranks`. Those that do a fixed amount of work ignore `seconds`,
    and give the same move for the same state and seed. The others think for at most `seconds`.
    """
    players = find_game(state.game).cpus
    if not isinstance(level, str) or level not in players:
        raise ValueError(f"Unknown level {quoted(level)}. The levels are: {', '.join(players)}.")
    if state.turn is None:
        raise ValueError("The game is over, so there is no move to choose.")
    check_seconds(seconds)
    # The position is mixed in, so one seed gives different random numbers on each turn.
    chance = Random(None if seed is None else f"{seed} {state.position}")
    return players[level](state, chance, seconds)
