"""Planning the shortest way home for one army, as if nobody else moved."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hopstar_engine.diamond.master import tables, weights
from hopstar_engine.diamond.master.beam import WIDEST, expand
from hopstar_engine.diamond.master.buffers import BUFFERS, time_limit
from hopstar_engine.diamond.master.phases import has_intruders
from hopstar_engine.diamond.master.workspace import SPAN
from hopstar_engine.diamond.state import DiamondState

Plan = tuple[int, ...]

_NARROW = 16
_LONGEST = 60
_FIRST_GUESS = 4e-6
"""Seconds for each board, until some have been timed."""

_Widths = Callable[[int, float], int]
"""The next level's width, from how many boards the last had and how many levels may remain."""


def plan_race(state: DiamondState, turn: int, deadline: float, known: Plan) -> Plan:
    """The shortest plan found by the deadline, or `known`. Empty if there is neither."""

    def improve(board: NDArray[np.uint8], longest: int) -> Plan:
        with time_limit(BUFFERS.work, deadline):
            return _beam_search(board, turn, longest, _widths_until(deadline))

    return _plan(state, turn, known, improve)


def plan_race_within(state: DiamondState, turn: int, boards: int, known: Plan) -> Plan:
    """As `plan_race`, but by looking at about so many boards, however long that takes."""

    def improve(board: NDArray[np.uint8], longest: int) -> Plan:
        width = min(boards // longest, WIDEST)
        return _beam_search(board, turn, longest, lambda *_: width) if width else ()

    return _plan(state, turn, known, improve)


def _plan(
    state: DiamondState, turn: int, known: Plan, improve: Callable[[NDArray[np.uint8], int], Plan]
) -> Plan:
    seat = state.rules.seats[turn]
    if not state.rules.setup.swap and has_intruders(state, seat):
        return ()
    BUFFERS.set_up(state, weights.for_racing(state.rules.setup))
    BUFFERS.beam["apex"] = list(state.rules.board.names).index(seat.apex)
    BUFFERS.beam["rim"] = max(seat.to_go[hole] for hole in seat.goal)
    board = tables.encode(state.cells)
    least = sum(hole not in seat.goal for hole in seat.pieces(state.cells))
    best = known or _beam_search(board, turn, _LONGEST, lambda boards, levels: _NARROW)
    if not best or len(best) > max(least, 1):
        best = improve(board, len(best) - 1 if best else _LONGEST) or best
    return best


def _widths_until(deadline: float) -> _Widths:
    """Widths that share the time left evenly among the levels left."""
    began, done = time.perf_counter(), 0

    def width(boards: int, levels: float) -> int:
        nonlocal done
        done += boards
        now = time.perf_counter()
        each = (now - began) / done if done > 50 * _NARROW else _FIRST_GUESS
        return int(min(max((deadline - now) / (levels * each), _NARROW), WIDEST))

    return width


def _beam_search(board: NDArray[np.uint8], turn: int, longest: int, widths: _Widths) -> Plan:
    """One beam search for a plan of at most `longest` moves."""
    work, beam = BUFFERS.work, BUFFERS.beam
    beam["salt"] += 1
    boards, scores = beam["boards"], beam["scores"]
    boards[0] = board
    count, to_go = 1, float(longest)
    trail = []
    for level in range(longest):
        width = widths(count, min(longest - level, to_go + 2))
        children = expand(work, beam, turn, count, width)
        if not children:
            break
        count = min(width, children)
        # The best go first, so that the next level soon knows which children to pass over.
        kept = np.argpartition(scores[:children], count - 1)[:count]
        kept = kept[np.argsort(scores[kept])]
        parents, moves = beam["parents"][kept], beam["moves"][kept]
        trail.append((parents, moves))
        to_go = float(scores[kept[0]])
        if not to_go:
            return _trace_back(trail)
        boards[:count] = boards[parents]
        each, starts, ends = np.arange(count), moves // SPAN, moves % SPAN
        boards[each, starts], boards[each, ends] = boards[each, ends], boards[each, starts]
    return ()


def _trace_back(trail: list[tuple[NDArray[np.int32], NDArray[np.uint16]]]) -> Plan:
    plan, index = [], 0
    for parents, moves in reversed(trail):
        plan.append(int(moves[index]))
        index = parents[index]
    return tuple(reversed(plan))
