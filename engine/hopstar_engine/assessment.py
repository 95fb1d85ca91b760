"""The coach's verdict on one move."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Assessment:
    to_go: tuple[float, ...]
    """Each seat's estimated moves to finish after the move; 0 once it has finished."""
    cost: float
    """How many moves' worth worse than the best this move was for its mover; 0 if as good."""
    better: str | None
    """The best move, where `cost` is more than 0."""
