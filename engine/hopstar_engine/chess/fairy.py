"""Orthodox chess, and the three games that each change one of its pieces."""

from hopstar_engine.chess.variant import (
    AHEAD,
    AHEAD_DIAGONAL,
    AROUND,
    DIAGONAL,
    FAR,
    ORTHOGONAL,
    Piece,
    Variant,
    Way,
    leaps,
)

_KING = Piece("K", "king", 0, (Way(AROUND),))
_QUEEN = Piece("Q", "queen", 950, (Way(AROUND, reach=FAR),))
_ROOK = Piece("R", "rook", 500, (Way(ORTHOGONAL, reach=FAR),), castles=True)
_BISHOP = Piece("B", "bishop", 335, (Way(DIAGONAL, reach=FAR),))
_KNIGHT = Piece("N", "knight", 320, (Way(leaps(1, 2)),))

_SCORPION = Piece("K", "scorpion_king", 0, (Way(AROUND), Way(AROUND, reach=FAR, hops=True)))
_FRONTIER = Piece("F", "frontier", 400, (Way(ORTHOGONAL, reach=3),), castles=True, exchanges=True)
_PHOENIX = Piece("H", "phoenix", 440, (Way(leaps(2, 3)),), returns_as="Z")
_RISEN = Piece("Z", "risen_phoenix", 230, _PHOENIX.ways)

_PAWN_WAYS = (
    Way(AHEAD, "move"),
    Way(AHEAD, "move", reach=2, rank=2),
    Way(AHEAD_DIAGONAL, "capture"),
)


def _variant(back_rank: str, king: Piece, *officers: Piece) -> Variant:
    promotions = "".join(piece.letter for piece in officers if piece.letter in back_rank)
    pawn = Piece("P", "pawn", 100, _PAWN_WAYS, promotes_to=promotions)
    start = f"{back_rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{back_rank}"
    return Variant((king, pawn, *officers), start)


ORTHODOX = _variant("RNBQKBNR", _KING, _QUEEN, _ROOK, _BISHOP, _KNIGHT)
SCORPION = _variant("RNBQKBNR", _SCORPION, _QUEEN, _ROOK, _BISHOP, _KNIGHT)
FRONTIER = _variant("FNBQKBNF", _KING, _QUEEN, _FRONTIER, _BISHOP, _KNIGHT)
PHOENIX = _variant("RHBQKBHR", _KING, _QUEEN, _ROOK, _BISHOP, _PHOENIX, _RISEN)
