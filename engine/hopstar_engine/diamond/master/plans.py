"""The rest of each plan in progress. Only a shorter plan replaces it, so a race always ends."""

import threading
from collections import OrderedDict

from hopstar_engine.diamond import movement
from hopstar_engine.diamond.board import EMPTY
from hopstar_engine.diamond.master import tables
from hopstar_engine.diamond.master.racing import Plan
from hopstar_engine.diamond.rules import Rules, Seat
from hopstar_engine.diamond.state import DiamondState

_KEPT = 1024
_plans: OrderedDict[tuple[object, ...], Plan] = OrderedDict()
_lock = threading.Lock()


def remember(state: DiamondState, seat: Seat, plan: Plan) -> None:
    """Keep what is left of the plan for when its first move has been made."""
    cells = movement.exchanged(state.cells, *tables.unpack(state.rules.board, plan[0]))
    with _lock:
        _plans[_key(state.rules, seat, cells)] = plan[1:]
        if len(_plans) > _KEPT:
            _plans.popitem(last=False)


def recall(state: DiamondState, seat: Seat) -> Plan:
    """The plan kept for this army, if it still works now that the others have moved."""
    rules, cells = state.rules, state.cells
    with _lock:
        plan = _plans.pop(_key(rules, seat, cells), ())
    for move in plan:
        start, end = tables.unpack(rules.board, move)
        if cells[end] == EMPTY:
            if end not in movement.paths(rules.board, seat, cells, start):
                return ()
        elif (start, end) not in movement.swaps(rules, seat, cells):
            return ()
        cells = movement.exchanged(cells, start, end)
    return plan


def _key(rules: Rules, seat: Seat, cells: str) -> tuple[object, ...]:
    return rules.setup, seat.number, *seat.pieces(cells)
