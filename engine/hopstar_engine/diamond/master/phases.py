"""Telling when a seat does better to plan alone than to search against its rivals."""

from functools import cache

from hopstar_engine.diamond.board import Board
from hopstar_engine.diamond.rules import OWNER, Seat
from hopstar_engine.diamond.state import DiamondState

_NEAR_GOAL = 0.3
"""With only this share of the distance left, others' pieces in the goal are taken to be parked."""
_IDLE_ROUNDS = 3


def should_plan_alone(state: DiamondState, seat: Seat) -> bool:
    return is_race(state, seat) or _is_blocked(state, seat)


def is_race(state: DiamondState, seat: Seat) -> bool:
    """Whether no rival that is still playing will come by any hole that the seat will use."""
    board = state.rules.board

    def still_to_cross(army: Seat) -> int:
        holes = 0
        for hole in army.pieces(state.cells):
            holes |= _ahead(board, army, hole)
        return holes

    own = still_to_cross(seat)
    return not any(
        own & still_to_cross(rival)
        for rival, left in zip(state.rules.seats, state.standings.distances, strict=True)
        if left and rival is not seat
    )


def _is_blocked(state: DiamondState, seat: Seat) -> bool:
    """Whether the seat is blocked. The networks misjudge that, as it never arose in training."""
    rules, standings = state.rules, state.standings
    if standings.idle >= _IDLE_ROUNDS * len(rules.seats):
        return True
    is_near = standings.distances[seat.number] <= _NEAR_GOAL * seat.distance(rules.start)
    return is_near and has_intruders(state, seat)


def has_intruders(state: DiamondState, seat: Seat) -> bool:
    return any(OWNER.get(state.cells[hole], seat.number) != seat.number for hole in seat.goal)


@cache
def _ahead(board: Board, seat: Seat, start: int) -> int:
    """A bit for each hole of the goal, and each at most a step off a shortest way to its apex."""
    return sum(
        1 << hole
        for hole, to_go in seat.to_go.items()
        if hole in seat.goal or board.steps(start, hole) + to_go <= seat.to_go[start] + 1
    )
