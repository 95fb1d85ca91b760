"""Positions on the small board, by where each letter's pieces stand."""

from hopstar_engine import new_game

TEN = {"preset": "ten"}
BOARD = new_game("diamond", TEN).rules.board


def cells(pieces: dict[str, str]) -> str:
    found = list(BOARD.blank)
    for letter, holes in pieces.items():
        for hole in holes.split():
            found[BOARD.holes[hole]] = letter
    return "".join(found)


def table(**pieces: str) -> dict:
    """The fields of `create` for that position, with seat 0 to move."""
    return {"options": TEN, "position": f"{cells(pieces)} a"}


LADDER = table(A="m1", a="l1 l2 k1 k2 k3 j6 j7 i4 g5", B="i5", b="d2 d3 d4 e1 e2 f6 f1 f2 h4")
"""i4-g4-g6-e6 is a chain, and the other king stands next to i4."""

BLOCKED = table(A="a1", a="b1 b2 c1 c2 c3 d4 d5 d7 f4", B="j10", b="d6 j7 j8 j9 i7 i8 i9 h7 g5")
"""Seat 0 wins with the swap f4~d6."""
