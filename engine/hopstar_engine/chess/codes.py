"""Pieces, moves and sets of squares as integers.

A piece is `2 * (1 + its index in the variant) + its seat`, and 0 is an empty square. A move is
`origin | target << 9 | kind << 18 | the piece that it brings << 21`. A set of squares has a bit
for each.
"""

from collections.abc import Iterator

KING = 2
PAWN = 4

SQUARE = 511
PLAIN, DOUBLE_STEP, AFAR, CASTLE, EN_PASSANT, EXCHANGE, PLACING, PROMOTION = range(8)
SPECIAL = 1 << 18
"""Every move from this number up has a kind other than `PLAIN`."""

BIT = tuple(1 << square for square in range(SQUARE + 1))


def pack(origin: int, target: int, kind: int = PLAIN, piece: int = 0) -> int:
    return origin | target << 9 | kind << 18 | piece << 21


def unpack(move: int) -> tuple[int, int, int, int]:
    return move & SQUARE, move >> 9 & SQUARE, move >> 18 & 7, move >> 21


def members(squares: int) -> Iterator[int]:
    while squares:
        square = squares.bit_length() - 1
        squares ^= BIT[square]
        yield square
