"""A CPU's turn: the order in which it asks what to do."""

from collections.abc import Callable
from functools import partial
from random import Random

from hopstar_engine.diamond import master
from hopstar_engine.diamond.cpu import finishing, racing
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.cpu.view import Move, SeatView
from hopstar_engine.diamond.state import DiamondState


def take_turn(style: racing.Style, state: DiamondState, chance: Random, _seconds: float) -> str:
    assert state.turn is not None
    view = SeatView(state, state.turn)
    start, end, *_ = _decide(view, style, chance)
    return move_text(state, start, end)


def _take_masters_turn(state: DiamondState, chance: Random, seconds: float) -> str:
    return master.choose(state, chance, seconds) or take_turn(racing.strong, state, chance, 0)


def _decide(view: SeatView, style: racing.Style, chance: Random) -> Move:
    return (
        finishing.win(view)
        or finishing.swap(view)
        or finishing.make_way(view)
        or finishing.free_the_apex(view)
        or (finishing.bring_the_king(view) if finishing.is_nearly_home(view) else None)
        # Racing would undo the backward moves of a detour, so a detour is finished first.
        or (None if view.has_backed_off else style(view, chance))
        or finishing.fill_the_goal(view)
        or finishing.bring_the_king(view)
        or finishing.wait(view, chance)
    )


LEVELS: dict[str, Callable[[DiamondState, Random, float], str]] = {
    "easy": partial(take_turn, racing.easy),
    "normal": partial(take_turn, racing.normal),
    "strong": partial(take_turn, racing.strong),
    "master": _take_masters_turn,
}
