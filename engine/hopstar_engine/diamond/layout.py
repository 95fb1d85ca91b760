"""The empty board, described for a client that knows no rules."""

from collections.abc import Iterable
from typing import Any

from hopstar_engine.diamond.board import TIPS
from hopstar_engine.diamond.rules import Rules


def describe_board(rules: Rules) -> dict[str, Any]:
    board = rules.board

    def named(holes: Iterable[int]) -> list[str]:
        return [board.names[hole] for hole in holes]

    return {
        "holes": [[name, *board.points[hole]] for hole, name in board.names.items()],
        "tips": [named(board.camp(tip)) for tip in range(TIPS)],
        "seats": [
            {
                "tip": seat.tip,
                "home": named(seat.home),
                "goal": named(seat.goal),
                "apex": board.names[seat.apex],
                "distance": seat.distance(rules.start),
            }
            for seat in rules.seats
        ],
    }
