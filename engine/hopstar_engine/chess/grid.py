"""A variant's squares and letters. Squares are numbered in the order of a written position."""

import re
from itertools import product
from string import ascii_lowercase

from hopstar_engine.chess.variant import Piece, Variant
from hopstar_engine.errors import InvalidSetup
from hopstar_engine.quoting import quoted

_RUN = re.compile("[1-9][0-9]?|.")
_GAP = re.compile(r"\.+")


class Grid:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        levels, ranks = range(1, variant.levels + 1), range(variant.ranks, 0, -1)
        self.points = list(product(levels, ranks, range(variant.files)))
        """Each square's level and rank, from 1, and its file, from 0."""
        self.at = {point: square for square, point in enumerate(self.points)}
        self.names = [
            f"{level if variant.levels > 1 else ''}{ascii_lowercase[file]}{rank}"
            for level, rank, file in self.points
        ]
        self.squares = {name: square for square, name in enumerate(self.names)}
        self.letters = ".." + "".join(p.letter + p.letter.lower() for p in variant.pieces)
        self.codes = {letter: code for code, letter in enumerate(self.letters) if code > 1}
        self.start = bytes(self.read(variant.start.split()))

    def piece(self, code: int) -> Piece:
        return self.variant.pieces[code // 2 - 1]

    def code(self, letter: str, side: int) -> int:
        return self.codes[letter] | side

    def title(self, code: int) -> str:
        """The piece as a message names it."""
        return self.piece(code).name.replace("_", " ")

    def own_rank(self, square: int, side: int) -> int:
        """The square's rank, counted from the back rank of `side`."""
        rank = self.points[square][1]
        return self.variant.ranks + 1 - rank if side else rank

    def rank_mask(self, own_rank: int, side: int) -> int:
        squares = range(len(self.points))
        return sum(1 << square for square in squares if self.own_rank(square, side) == own_rank)

    def read(self, levels: list[str]) -> bytearray:
        cells = bytearray()
        for level in levels:
            rows = level.split("/")
            if len(rows) != self.variant.ranks:
                raise InvalidSetup(
                    f"A board has {self.variant.ranks} ranks, and {quoted(level)} has {len(rows)}."
                )
            for row in rows:
                cells += self._read_rank(row)
        return cells

    def _read_rank(self, row: str) -> bytearray:
        files = self.variant.files
        cells = bytearray()
        for run in _RUN.findall(row[: files + 1]):
            if run in self.codes:
                cells.append(self.codes[run])
            elif "1" <= run[0] <= "9":
                cells += bytes(int(run))
            else:
                letters = ", ".join(self.letters[2::2])
                raise InvalidSetup(
                    f"Unknown piece {quoted(run)}. The pieces are: {letters}.",
                    reason="unknown_piece",
                )
        if len(cells) != files:
            raise InvalidSetup(f"A rank has {files} squares, unlike {quoted(row)}.")
        return cells

    def write(self, cells: bytearray) -> str:
        files, ranks = self.variant.files, self.variant.ranks
        text = cells.translate(self.letters.ljust(256).encode()).decode()
        rows = [text[at : at + files] for at in range(0, len(text), files)]
        levels = " ".join("/".join(rows[at : at + ranks]) for at in range(0, len(rows), ranks))
        return _GAP.sub(lambda gap: str(len(gap[0])), levels)
