"""Judging the moves of a game, for a review."""

from hopstar_engine.assessment import Assessment
from hopstar_engine.games import find_game
from hopstar_engine.state import State
from hopstar_engine.thinking_time import check_seconds

__all__ = ["Assessment", "assess", "can_review"]


def can_review(game: str) -> bool:
    return find_game(game).assess is not None


def assess(state: State, move: str, seconds: float) -> Assessment:
    """What `move` does in `state`, or `IllegalMove`.

    It does the work that takes an idle core about `seconds`, so the same call gives the same.
    """
    judge = find_game(state.game).assess
    if judge is None:
        raise ValueError(f"The game {state.game} has no coach.")
    check_seconds(seconds)
    return judge(state, move, seconds)
