"""A variant's pieces, worked out for every square. They are built when a game first needs them.

Every move, whether it leaps, slides, hops or passes a gate, comes down to one test: of the squares
in its `lane`, just those in its `hurdle` are occupied.
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from hopstar_engine.chess.codes import (
    AFAR,
    BIT,
    CASTLE,
    DOUBLE_STEP,
    KING,
    PAWN,
    PLAIN,
    PROMOTION,
    pack,
)
from hopstar_engine.chess.grid import Grid
from hopstar_engine.chess.variant import Variant, Way

Route = tuple[int, int, int]
"""A lane, a hurdle, and the move."""


class Castling(NamedTuple):
    letter: str
    right: int
    move: int
    king: int
    rook: int
    crossed: int
    """The square that the king passes over, where the rook lands."""
    lane: int


class Tables:
    """Lists of lists are indexed by piece or by seat, and then by square."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.grid = grid = Grid(variant)
        codes, squares = range(len(grid.letters)), range(len(grid.points))
        self.area = variant.files * variant.ranks

        self.walks: list[list[tuple[Route, ...]]] = [[() for _ in squares] for _ in codes]
        """Moves to an empty square, which is counted in the lane."""
        self.strikes: list[list[dict[int, Route]]] = [[{}] * len(squares) for _ in codes]
        """Captures, by their target."""
        self.targets = [[0] * len(squares) for _ in codes]
        self.sources = [[0] * len(squares) for _ in (0, 1)]
        """The squares from which some piece of a seat could attack this one."""
        for code in codes[KING:]:
            levels = grid.piece(code).levels
            for square in squares:
                if grid.points[square][0] in levels:
                    self._add(code, square)

        self.back_rank = [grid.rank_mask(1, side) for side in (0, 1)]
        self.last_step = [grid.rank_mask(variant.ranks - 1, side) for side in (0, 1)]
        self.promotions = [
            [grid.code(letter, side) for letter in grid.piece(PAWN).promotes_to] for side in (0, 1)
        ]
        self.returns = {
            code: grid.code(letter, code & 1)
            for code in codes[KING:]
            if (letter := grid.piece(code).returns_as)
        }
        # Each of these is seat 0's piece, or 0 in a game that has none.
        self.castler = sum(grid.codes[p.letter] for p in variant.pieces if p.castles)
        self.exchanger = sum(grid.codes[p.letter] for p in variant.pieces if p.exchanges)
        self.freezer = sum(grid.codes[p.letter] for p in variant.pieces if p.freezes)

        self.castlings = [list(self._castlings(side)) if self.castler else [] for side in (0, 1)]
        self.rights_kept = [15] * len(squares)
        for castling in self.castlings[0] + self.castlings[1]:
            self.rights_kept[castling.king] &= ~castling.right
            self.rights_kept[castling.rook] &= ~castling.right

        # Seeded, because states carry these numbers from one process to another.
        chance = Random(0)
        self.marks = [[chance.getrandbits(60) for _ in squares] for _ in codes]

    def _add(self, code: int, origin: int) -> None:
        grid, side = self.grid, code & 1
        walks: dict[int, Route] = {}
        strikes: dict[int, Route] = {}
        promotes = code ^ side == PAWN and grid.own_rank(origin, side) == self.variant.ranks - 1
        for way in grid.piece(code).ways:
            kind = PROMOTION if promotes else AFAR if way.mode == "afar" else PLAIN
            for target, lane, hurdle in self._follow(way, code, origin):
                move = pack(origin, target, DOUBLE_STEP if way.rank and lane else kind)
                if way.mode in ("any", "move"):
                    walks[target] = (lane | BIT[target] if lane else BIT[target], hurdle, move)
                if way.mode != "move":
                    strikes[target] = (lane, hurdle, move)
                    self.sources[side][target] |= BIT[origin]
        self.walks[code][origin] = tuple(walks.values())
        self.strikes[code][origin] = strikes
        self.targets[code][origin] = sum([BIT[target] for target in strikes])

    def _follow(self, way: Way, code: int, origin: int) -> Iterator[tuple[int, int, int]]:
        """Each target of `way`, with its lane and its hurdle."""
        grid = self.grid
        level, rank, file = grid.points[origin]
        forward = -1 if code & 1 else 1
        if way.rank and way.rank != grid.own_rank(origin, code & 1):
            return
        for to_level in [end for start, end in way.levels if start == level]:
            if way.home:
                yield from ((home, 0, 0) for home, own in enumerate(grid.start) if own == code)
            for across, up in way.offsets:
                lane = last = 0
                for count in range(1, way.reach + 1):
                    target = grid.at.get(
                        (to_level, rank + up * forward * count, file + across * count)
                    )
                    if target is None:
                        break
                    if way.gate:
                        column = grid.points[origin if way.gate.end == "from" else target][1:]
                        lane |= BIT[grid.at[way.gate.level, *column]]
                    if last or not way.hops:
                        yield target, lane, last if way.hops else 0
                    last = BIT[target]
                    lane |= last

    def _castlings(self, side: int) -> Iterator[Castling]:
        start = self.grid.start
        king = start.index(KING | side)
        rooks = start.rindex(self.castler | side), start.index(self.castler | side)
        for index, rook in enumerate(rooks):
            step, number = (1 if rook > king else -1), 2 * side + index
            lane = sum(BIT[square] for square in range(king + step, rook, step))
            move = pack(king, king + 2 * step, CASTLE)
            yield Castling("KQkq"[number], 1 << number, move, king, rook, king + step, lane)


@cache
def tables_for(variant: Variant) -> Tables:
    return Tables(variant)
