"""A position, what attacks what in it, and how a move changes it."""

from hopstar_engine.chess.codes import (
    AFAR,
    BIT,
    CASTLE,
    DOUBLE_STEP,
    EN_PASSANT,
    EXCHANGE,
    KING,
    PAWN,
    PLACING,
    SPECIAL,
    SQUARE,
    members,
    pack,
    unpack,
)
from hopstar_engine.chess.tables import Tables


class Board:
    """A board is not changed once it has been handed out.

    A move copies two short arrays and updates them by difference, which in Python costs less
    than taking the move back would.
    """

    __slots__ = ("bits", "cells", "clock", "mark", "passed", "placing", "rights", "side", "tables")

    def __init__(
        self,
        tables: Tables,
        cells: bytearray,
        bits: list[int],
        mark: int,
        side: int,
        rights: int,
        clock: int,
    ) -> None:
        self.tables = tables
        self.cells = cells
        self.bits = bits
        """The squares of each piece; at 0 and 1, those of each seat."""
        self.mark = mark
        """A hash of `cells`."""
        self.side = side
        self.rights = rights
        self.clock = clock
        self.passed = 0
        """The square on which a pawn can legally be taken en passant, or 0."""
        self.placing = 0
        """The piece that `side` must place before it moves, or 0."""

    @classmethod
    def holding(cls, tables: Tables, cells: bytes, side: int, rights: int, clock: int) -> "Board":
        board = cls(tables, bytearray(len(cells)), [0] * len(tables.marks), 0, side, rights, clock)
        for square, piece in enumerate(cells):
            if piece:
                board._put(square, piece)
        return board

    def key(self) -> int:
        """A hash that is equal for positions that count as a repetition."""
        return self.mark ^ (self.side | self.rights << 1 | self.passed << 5 | self.placing << 14)

    def king(self, side: int) -> int:
        return self.bits[KING | side].bit_length() - 1

    def active(self, side: int) -> int:
        """The squares of the pieces of `side` that are not frozen."""
        bits, freezer = self.bits, self.tables.freezer
        if freezer:
            return bits[side] & ~(bits[freezer | side ^ 1] >> self.tables.area)
        return bits[side]

    def attacks(self, side: int, square: int) -> bool:
        tables = self.tables
        sources = tables.sources[side][square] & self.active(side)
        while sources:
            origin = sources.bit_length() - 1
            route = tables.strikes[self.cells[origin]][origin].get(square)
            if route and (self.bits[0] | self.bits[1]) & route[0] == route[1]:
                return True
            sources ^= BIT[origin]
        return False

    def in_check(self, side: int) -> bool:
        return self.attacks(side ^ 1, self.bits[KING | side].bit_length() - 1)

    def placings(self, piece: int) -> list[int]:
        """The moves that would bring `piece` back."""
        tables, bits = self.tables, self.bits
        rival_king = bits[KING | self.side ^ 1]
        return [
            pack(square, square, PLACING, piece)
            for square in members(tables.back_rank[self.side] & ~(bits[0] | bits[1]))
            if not tables.targets[piece][square] & rival_king
        ]

    def passing_captures(self, square: int) -> list[int]:
        """The captures en passant on `square`, whether or not they leave the king safe."""
        # A pawn attacks this square from just where the other side's pawn would attack from it.
        origins = self.tables.targets[PAWN | self.side ^ 1][square] & self.bits[PAWN | self.side]
        return [pack(origin, square, EN_PASSANT) for origin in members(origins)]

    def note_double_step(self, square: int) -> None:
        if any(not self.after(move).in_check(self.side) for move in self.passing_captures(square)):
            self.passed = square

    def victim_square(self, move: int) -> int:
        """Where the piece that `move` captures would stand."""
        origin, target, kind, _ = unpack(move)
        files = self.tables.variant.files
        return origin - origin % files + target % files if kind == EN_PASSANT else target

    def after_pass(self) -> "Board":
        return Board(self.tables, self.cells, self.bits, self.mark, self.side ^ 1, self.rights, 0)

    def after(self, move: int) -> "Board":
        if move >= SPECIAL:
            return self._after_special(move)
        tables, side = self.tables, self.side
        origin, target = move & SQUARE, move >> 9
        cells, bits = self.cells[:], self.bits[:]
        piece, victim = cells[origin], cells[target]
        cells[origin], cells[target] = 0, piece
        both = BIT[origin] | BIT[target]
        bits[piece] ^= both
        bits[side] ^= both
        marks = tables.marks[piece]
        mark = self.mark ^ marks[origin] ^ marks[target]
        rights = self.rights
        if rights:
            rights &= tables.rights_kept[origin] & tables.rights_kept[target]
        if not victim:
            clock = 0 if piece ^ side == PAWN else self.clock + 1
            return Board(tables, cells, bits, mark, side ^ 1, rights, clock)
        bits[victim] ^= BIT[target]
        bits[side ^ 1] ^= BIT[target]
        board = Board(tables, cells, bits, mark ^ tables.marks[victim][target], side ^ 1, rights, 0)
        if victim in tables.returns:
            board._note_capture(victim)
        return board

    def _after_special(self, move: int) -> "Board":
        tables, side = self.tables, self.side
        origin, target, kind, brought = unpack(move)
        rights = self.rights & tables.rights_kept[origin] & tables.rights_kept[target]
        board = Board(tables, self.cells[:], self.bits[:], self.mark, side ^ 1, rights, 0)
        if kind == PLACING:
            board._put(target, brought)
            board.side, board.clock = side, self.clock
        elif kind == AFAR:
            board._lift(target)
        elif kind in (CASTLE, EXCHANGE):
            start, end = second_piece(tables, move)
            king, partner = board._lift(origin), board._lift(start)
            board._put(target, king)
            board._put(end, partner)
            board.clock = self.clock + 1
        else:
            victim = board._lift(self.victim_square(move))
            pawn = board._lift(origin)
            board._put(target, brought or pawn)
            if kind == DOUBLE_STEP:
                board.note_double_step((origin + target) // 2)
            elif victim in tables.returns:
                board._note_capture(victim)
        return board

    def _note_capture(self, victim: int) -> None:
        returning = self.tables.returns[victim]
        if self.placings(returning):
            self.placing = returning

    def _put(self, square: int, piece: int) -> None:
        self.cells[square] = piece
        self._flip(square, piece)

    def _lift(self, square: int) -> int:
        piece = self.cells[square]
        if piece:
            self.cells[square] = 0
            self._flip(square, piece)
        return piece

    def _flip(self, square: int, piece: int) -> None:
        self.bits[piece] ^= BIT[square]
        self.bits[piece & 1] ^= BIT[square]
        self.mark ^= self.tables.marks[piece][square]


def second_piece(tables: Tables, move: int) -> tuple[int, int]:
    """Where the king's partner in castling or an exchange starts and ends."""
    for castling in tables.castlings[0] + tables.castlings[1]:
        if castling.move == move:
            return castling.rook, castling.crossed
    origin, target, _, _ = unpack(move)
    return target, origin
