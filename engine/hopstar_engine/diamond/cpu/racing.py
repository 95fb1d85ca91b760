"""How each level crosses the board. This is all that differs between them.

Each gives a move that advances, at once or on the next turn, or None when it sees none.
"""

from collections.abc import Callable
from functools import cache, partial
from math import inf
from random import Random

from hopstar_engine.diamond import movement
from hopstar_engine.diamond.board import TIPS, Board
from hopstar_engine.diamond.cpu.view import Move, SeatView
from hopstar_engine.diamond.rules import Seat

Style = Callable[[SeatView, Random], Move | None]

_LAGGING = 0.15
_STRAYING = 0.27
_KING = 1.2
_NEXT_TURN = 0.9
_NEXT_TURN_IN_A_CROWD = 0.5
"""With three rivals or more, a ladder is often gone or taken before the next turn."""

_NORMAL_AT_RANDOM = 0.03
_NORMAL_GREEDY = 0.1
_STRONG_SLIPS = 0.02


def glancing(sight: float, view: SeatView, chance: Random) -> Move | None:
    """The furthest advance that it notices: any step, and each hop with the probability `sight`."""
    paths = cache(partial(movement.paths, view.board, view.seat, view.cells))

    def is_noticed(move: Move) -> bool:
        if move.end in view.board.neighbours[move.start]:
            return True
        return chance.random() < sight ** (len(paths(move.start)[move.end]) - 1)

    moves = sorted(_advances(view, chance), key=lambda move: -move.rows)
    return next(filter(is_noticed, moves), moves[-1] if moves else None)


def easy(view: SeatView, chance: Random) -> Move | None:
    """Whatever advances furthest right now."""
    return max(_advances(view, chance), key=lambda move: move.rows, default=None)


def normal(view: SeatView, chance: Random) -> Move | None:
    """Brings the whole group along, but now and then is greedy or careless."""
    roll = chance.random()
    if roll < _NORMAL_AT_RANDOM:
        return next(iter(_advances(view, chance)), None)
    if roll < _NORMAL_AT_RANDOM + _NORMAL_GREEDY:
        return easy(view, chance)
    return careful(view, chance)


def careful(view: SeatView, chance: Random) -> Move | None:
    """Brings the whole group along, but does not look ahead."""
    return max(_advances(view, chance), key=_worth(view), default=None)


def strong(view: SeatView, chance: Random) -> Move | None:
    """Weighs each move with the best one that it leaves for the next turn, so it builds ladders."""
    if chance.random() < _STRONG_SLIPS:
        return careful(view, chance)
    plans, worth, best_after = [], _worth(view), _follow_ups(view)
    weight = _NEXT_TURN if len(view.rules.seats) <= 3 else _NEXT_TURN_IN_A_CROWD
    for move in view.moves(view.cells):
        if move.rows >= 0:
            follow_up = best_after(move)
            if move.rows or follow_up:
                # The follow-up counts for less, or it could be put off for ever.
                plans.append((worth(move) + weight * follow_up, chance.random(), move))
    return max(plans)[-1] if plans else None


def _follow_ups(view: SeatView) -> Callable[[Move], float]:
    """A function that gives the worth of the best advance after a move, or 0 if there is none.

    It looks again only at the pieces that the move could affect.
    """
    costs, to_go = _hole_costs(view.board, view.seat), view.seat.to_go

    def best_advance(cells: str, start: int) -> float:
        piece, row = cells[start], to_go[start]
        avoided, lowest = view.avoided[piece], inf
        for end in view.ends(cells, start):
            if to_go[end] < row and costs[end] < lowest and end not in avoided:
                lowest = costs[end]
        return (costs[start] - lowest) * (_KING if piece == view.seat.king else 1)

    pieces = [
        (start, best_advance(view.cells, start), view.holes_that_matter(start))
        for start in view.seat.pieces(view.cells)
    ]

    def best_after(move: Move) -> float:
        cells = movement.exchanged(view.cells, move.start, move.end)
        best = best_advance(cells, move.end)
        for start, worth, holes in pieces:
            if start != move.start:
                is_affected = move.start in holes or move.end in holes
                best = max(best, best_advance(cells, start) if is_affected else worth)
        return 0 if best == -inf else best

    return best_after


def _advances(view: SeatView, chance: Random) -> list[Move]:
    """The moves that go forward, shuffled so that ties fall by chance."""
    moves = [move for move in view.moves(view.cells) if move.rows > 0]
    chance.shuffle(moves)
    return moves


def _worth(view: SeatView) -> Callable[[Move], float]:
    cost, king = _hole_costs(view.board, view.seat), view.seat.king
    return lambda move: (cost[move.start] - cost[move.end]) * (_KING if move.piece == king else 1)


@cache
def _hole_costs(board: Board, seat: Seat) -> dict[int, float]:
    """What a piece on each hole costs: more for lagging behind, and for straying to the side."""
    left, right = (board.apexes[(seat.tip + turn) % TIPS] for turn in (1, -1))
    costs = {}
    for hole, to_go in seat.to_go.items():
        aside = 0 if hole in seat.goal else board.steps(hole, left) - board.steps(hole, right)
        costs[hole] = to_go + _LAGGING * to_go**2 + _STRAYING * aside**2
    return costs
