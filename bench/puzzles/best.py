"""Puzzles of finding the one best move, as the master's search judges it."""

from collections.abc import Iterator
from math import log2

from bench.puzzles.draft import Draft, Pair, gains, novice_chances
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.master import phases, tables, weights
from hopstar_engine.diamond.master.buffers import BUFFERS
from hopstar_engine.diamond.master.search import INFINITY, begin, search
from hopstar_engine.diamond.master.workspace import MOVE, PLY
from hopstar_engine.diamond.notation import CHAIN
from hopstar_engine.diamond.state import DiamondState

MARGIN = 0.5
"""The moves of lead that every other move must give up."""
GLANCE = (4, 0.35)
"""A depth and a margin. A move that stands out here has a reason that a person can see."""
SEARCHES = ((7, 0.4), (9, MARGIN), (12, MARGIN))
"""The first only saves time. Odd and even depths differ in whose move a search ends on."""


def drafts(states: list[DiamondState]) -> Iterator[Draft]:
    """Candidates, which `is_confirmed` has yet to pass."""
    for state in states:
        if phases.should_plan_alone(state, state.rules.seats[0]):
            continue
        if pair := clear_best(state, *GLANCE):
            gained, move = gains(state), move_text(state, *pair)
            is_greedy = gained[pair] == max(gained.values())
            surprise = -log2(novice_chances(gained)[pair])
            rating = 450 + 130 * surprise + 90 * move.count(CHAIN) + 300 * (not is_greedy)
            yield Draft(state, (move,), rating, is_greedy)


def is_confirmed(draft: Draft) -> bool:
    found = (clear_best(draft.state, depth, margin) for depth, margin in SEARCHES)
    return all(pair and (move_text(draft.state, *pair),) == draft.solution for pair in found)


def clear_best(state: DiamondState, depth: int, margin: float) -> Pair | None:
    """The best move at this depth, if each other move is worse by `margin`.

    The search would look less deeply at moves that seem poor, so each is searched on its own.
    """
    work = BUFFERS.set_up(state, weights.for_playing(state.rules.setup))
    work["table_keys"] = work["killers"] = work["salt"] = 0
    begin(work, 0)
    for plies in range(1, depth + 1):
        score = search(work, 0, 0, plies * PLY, -INFINITY, INFINITY, True)
    board, bar = state.rules.board, score - round(margin * MOVE)
    best = tables.unpack(board, int(work["best"]))
    gained = gains(state)
    for pair in sorted(gained.keys() - {best}, key=lambda pair: (-gained[pair], pair)):
        work["only"] = tables.pack(board, *pair)
        if search(work, 0, 0, depth * PLY, bar, bar + 1, True) > bar:
            return None
    return best
