"""Converting rules, positions and moves between the engine's form and the workspace's."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopstar_engine.diamond.board import DIRECTIONS, TIPS, Board
from hopstar_engine.diamond.master import workspace as w
from hopstar_engine.diamond.master.workspace import Workspace
from hopstar_engine.diamond.rules import KINGS, PLAIN, Rules, Seat

_CODES = {".": w.EMPTY} | {
    piece: 2 * seat + 2 + plain
    for plain, pieces in enumerate((KINGS, PLAIN))
    for seat, piece in enumerate(pieces)
}
_KEYS = np.random.default_rng(0).integers(1 << 62, size=(w.WALL, w.SPAN))
_KEYS[w.EMPTY] = 0


def load_rules(work: Workspace, rules: Rules, mirrored: bool = False) -> None:
    """`mirrored` swaps left and right in what the network sees, if the seating allows it."""
    for name, table in _tables(rules, mirrored).items():
        work[name] = table


def encode(cells: str) -> NDArray[np.uint8]:
    codes = [_CODES[cell] for cell in cells if cell != "/"]
    return np.array(codes + [w.WALL] * (w.SPAN - len(codes)), np.uint8)


def pack(board: Board, start: int, end: int) -> int:
    """The workspace's move between two of the board's holes."""
    holes = list(board.names)
    return holes.index(start) * w.SPAN + holes.index(end)


def unpack(board: Board, move: int) -> tuple[int, int]:
    holes = list(board.names)
    return holes[move // w.SPAN], holes[move % w.SPAN]


@lru_cache(maxsize=64)
def _tables(rules: Rules, mirrored: bool) -> dict[str, Any]:
    board = rules.board
    holes = list(board.names)
    count = len(holes)
    at = {point: number for number, point in enumerate(board.points.values())}
    tables = {
        name: np.zeros(w.WORKSPACE[name].shape, w.WORKSPACE[name].base)
        for name in ("beside", "behind", "may_land", "may_stop", "steps", "goal", "costs", "row_of")
    }
    beside = tables["beside"]
    beside[:] = w.NOWHERE
    for (x, y), number in at.items():
        beside[number, :6] = [at.get((x + dx, y + dy), w.NOWHERE) for dx, dy in DIRECTIONS]
    behind = beside[beside, np.arange(8)]
    tables["row_of"][:] = w.BLANK_ROW
    for n, seat in enumerate(rules.seats):
        tables["may_land"][n, :count] = [hole not in seat.no_landing for hole in holes]
        tables["may_stop"][n, :count] = [hole not in seat.no_stopping for hole in holes]
        tables["behind"][n] = np.where(tables["may_land"][n][behind], behind, w.NOWHERE)
        tables["steps"][n, :count] = [seat.to_go[hole] for hole in holes]
        tables["goal"][n, : len(seat.goal)] = [holes.index(hole) for hole in seat.goal]
        for piece in (seat.king, seat.plain):
            tables["costs"][_CODES[piece], :count] = [seat.cost(piece, hole) for hole in holes]
        view = np.array([at[point] for point in _as_seen(rules, seat, mirrored)])
        for other in rules.seats:
            group = min((other.number - n) % len(rules.seats), 2)
            for plane, piece in enumerate((other.plain, other.king), 2 * group):
                tables["row_of"][n, _CODES[piece], :count] = plane * w.SPAN + view
    first = rules.seats[0]
    return tables | {
        "seats": len(rules.seats),
        "pieces": len(first.goal),
        "swap": rules.setup.swap,
        "packed": sum(first.to_go[hole] for hole in first.goal),
        "keys": _KEYS,
    }


def _as_seen(rules: Rules, seat: Seat, mirrored: bool) -> list[tuple[int, int]]:
    """Where each hole lies once the board is turned to put the seat's home at the bottom."""
    if len(rules.seats) == 2 and rules.setup.seating == "diagonal":
        # Both seats then see their rival set out from the left.
        mirrored = seat.number == 1
    middle = 2 * rules.board.depth
    points = [(x, y - middle) for x, y in rules.board.points.values()]
    for _ in range(-seat.tip % TIPS):
        points = [((x - 3 * y) // 2, (x + y) // 2) for x, y in points]
    return [(-x if mirrored else x, y + middle) for x, y in points]
