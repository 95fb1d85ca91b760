"""The best moves in a position."""

from msgspec import Struct

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Notation, Request, Word
from hopstar_protocol.values import Options


class Line(Struct, frozen=True):
    """A move, each seat's moves to go after it, and how many moves worse than the best it is."""

    move: str
    path: tuple[str, ...]
    to_go: tuple[float, ...]
    cost: float


class Analyse(Request, frozen=True, kw_only=True):
    """Find the best three moves in a position, with no room."""

    game: Word
    options: Options | None = None
    position: Notation | None = None


class AnalyseOk(Ok, frozen=True):
    """`lines` has the best first, and none if the game has ended."""

    lines: tuple[Line, ...]
