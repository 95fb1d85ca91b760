"""The best moves in a position, and whether two positions are alike."""

from collections.abc import Iterable

from hopstar_engine.games import find_game
from hopstar_engine.line import Line
from hopstar_engine.state import State

LINES = 3
_SHARE_MOVED = 4
"""An army is still the same one with one piece in so many elsewhere."""


def can_analyse(game: str) -> bool:
    return find_game(game).best_lines is not None


def best_lines(state: State) -> tuple[Line, ...]:
    """The best moves, best first. The work is fixed, so the same state gives the same."""
    search = find_game(state.game).best_lines
    if search is None:
        raise ValueError(f"The game {state.game} has no evaluation.")
    return () if state.turn is None else search(state, LINES)


def resembles(state: State, seat: int, others: Iterable[State]) -> bool:
    """Whether any seat in `others`, states of the same game, stands much as `seat` does here.

    Rivals are left out, since in a race the best move does not depend on them.
    """
    armies = find_game(state.game).armies
    if armies is None:
        return True
    own, _ = armies(state)[seat]
    moved = max(1, len(own) // _SHARE_MOVED)
    return any(
        max(len(own - army), len(army - own)) <= moved
        for other in others
        for images in armies(other)
        for army in images
    )
