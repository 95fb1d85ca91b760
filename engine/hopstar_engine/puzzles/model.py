"""What a puzzle is."""

from dataclasses import dataclass
from typing import Literal

from hopstar_engine.state import Options

GAME = "diamond"

Kind = Literal["finish", "chain", "best"]


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A task for the seat to move in `new_game("diamond", options, position)`."""

    id: str
    kind: Kind
    """Finish alone in `par` moves, make a chain of `par` hops, or find the one best move."""
    options: Options
    position: str
    par: int
    """The fewest moves, or the most hops. It is 1 in a `best` puzzle."""
    solution: tuple[str, ...]
    """The solver's moves. Any others that do as well solve it too."""
    rating: int
    """How hard it is on an Elo-like scale, as estimated from the position."""
