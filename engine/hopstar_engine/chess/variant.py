"""The types that describe a chess variant: its board, its pieces and how they move."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Offsets = tuple[tuple[int, int], ...]
"""(file, rank) pairs as seat 0 sees them. Seat 1 negates the rank."""

Mode = Literal["any", "move", "capture", "afar"]


def leaps(one: int, other: int) -> Offsets:
    """`one` square one way and `other` the other, in every direction."""
    pairs = {(a * x, b * y) for a, b in ((one, other), (other, one)) for x, y in _SIGNS}
    return tuple(sorted(pairs))


_SIGNS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
ORTHOGONAL = leaps(0, 1)
DIAGONAL = leaps(1, 1)
AROUND = ORTHOGONAL + DIAGONAL
AHEAD = ((0, 1),)
AHEAD_DIAGONAL = ((-1, 1), (1, 1))
IN_PLACE = ((0, 0),)
FAR = 11
"""A reach that crosses the widest board."""


class Gate(NamedTuple):
    """A square that must be empty: on `level`, in line with one end of the move."""

    end: Literal["from", "to"]
    level: int


class Way(NamedTuple):
    """One way in which a piece moves."""

    offsets: Offsets
    mode: Mode = "any"
    levels: tuple[tuple[int, int], ...] = ((1, 1),)
    """(from, to) pairs."""
    reach: int = 1
    """How often the offset may be repeated, across empty squares."""
    hops: bool = False
    """It lands just behind the first piece in its line."""
    rank: int | None = None
    """The only rank, counted from its own side, from which it may go this way."""
    gate: Gate | None = None
    home: bool = False
    """It may also go to any square on which such a piece of its side starts."""


class Piece(NamedTuple):
    letter: str
    name: str
    value: int
    """What the CPUs take it to be worth, where a pawn is 100."""
    ways: tuple[Way, ...]
    promotes_to: str = ""
    returns_as: str = ""
    castles: bool = False
    exchanges: bool = False
    freezes: bool = False

    @property
    def levels(self) -> list[int]:
        return sorted({origin for way in self.ways for origin, _ in way.levels})


@dataclass(frozen=True, eq=False)
class Variant:
    pieces: tuple[Piece, ...]
    """The king comes first, and the piece that promotes second."""
    start: str
    """The first position's levels, without the side to move."""
    files: int = 8
    ranks: int = 8
    levels: int = 1
    sides: tuple[str, str] = ("White", "Black")
    turns: str = "wb"
    """How a position names the side to move."""
