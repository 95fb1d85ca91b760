"""The tables that follow from a choice of options: who starts where, and may go where."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from hopstar_engine.diamond.board import TIPS, Board, board_named
from hopstar_engine.diamond.handicap import set_forward
from hopstar_engine.diamond.options import Setup

PLAIN = "abcdef"
KINGS = PLAIN.upper()
OWNER = {piece: seat for pieces in (PLAIN, KINGS) for seat, piece in enumerate(pieces)}

_HOME_TIPS = {1: (0,), 2: (0, 3), 3: (0, 2, 4), 4: (0, 2, 3, 5), 6: (0, 1, 2, 3, 4, 5)}
_DIAGONAL = (0, 2)


class Seat:
    """The board as one seat sees it."""

    def __init__(self, board: Board, number: int, tip: int, wide: bool, foreign: str) -> None:
        opposite = (tip + TIPS // 2) % TIPS
        self.number = number
        self.plain, self.king = PLAIN[number], KINGS[number]
        self.tip = tip
        self.home = board.camp(tip, wide=wide)
        self.goal = board.camp(opposite, wide=wide)
        self.apex = board.apexes[opposite]
        self.to_go = {hole: board.steps(hole, self.apex) for hole in board.names}
        self._to_go_when_finished = sum(self.to_go[hole] for hole in self.goal)

        others = (board.camp(other) for other in range(TIPS) if other not in (tip, opposite))
        abroad = frozenset(hole for camp in others for hole in camp)
        self.no_landing = abroad if foreign == "closed" else frozenset()
        self.no_stopping = abroad if foreign != "open" else frozenset()

    def pieces(self, cells: str) -> Iterator[int]:
        """The holes that hold this seat's pieces, the king's first."""
        for piece in (self.king, self.plain):
            hole = cells.find(piece)
            while hole >= 0:
                yield hole
                hole = cells.find(piece, hole + 1)

    def cost(self, piece: str, hole: int) -> int:
        """What one of this seat's pieces adds to its distance by standing on `hole`."""
        return self.to_go[hole] * (2 if piece == self.king else 1)

    def change(self, piece: str, start: int, end: int) -> int:
        """What moving that piece does to the distance."""
        return self.cost(piece, end) - self.cost(piece, start)

    def distance(self, cells: str) -> int:
        total = sum(self.cost(cells[hole], hole) for hole in self.pieces(cells))
        return total - self._to_go_when_finished


class Rules:
    """Shared by every game with the same options. Get one from `rules_for`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.board = board = board_named(setup.board)
        diagonal = setup.players == 2 and setup.seating == "diagonal"
        self.seats = tuple(
            _seat(board, number, tip, setup.camp == "wide", setup.foreign)
            for number, tip in enumerate(_DIAGONAL if diagonal else _HOME_TIPS[setup.players])
        )
        cells = list(board.blank)
        for seat in self.seats:
            for hole in seat.home:
                crowned = setup.king and hole == board.apexes[seat.tip]
                cells[hole] = seat.king if crowned else seat.plain
        self.start = "".join(cells)
        """Every piece at home. Progress is measured from here."""
        self.opening = set_forward(board, self.seats, self.start, setup.head_starts)
        self.finishers_needed = max(1, setup.players - 1)
        self.idle_limit = 30 * setup.players
        self.move_limit = 1000 * setup.players

    def __reduce__(self) -> tuple[Any, ...]:
        return rules_for, tuple(self.setup)


_seat = cache(Seat)


@lru_cache(maxsize=1024)
def rules_for(*setup: Any) -> Rules:
    """The rules for the fields of a `Setup`, given in order."""
    return Rules(Setup(*setup))
