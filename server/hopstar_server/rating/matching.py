"""How long a quick match is kept for somebody nearer in rating."""

from hopstar_engine.anchors import anchors

LONGEST_MS = 3000
# In `mu`: one who leads by the first wins about three games in four, and by the second nearly all.
_NEAR, _FAR = 7.0, 30.0


def patience_ms(game: str, rank: str, other: str) -> int:
    """How old a table must be before somebody of that `rank` joins one of the `other`."""
    gap = abs(anchors(game)[rank] - anchors(game)[other])
    return round(LONGEST_MS * min(max((gap - _NEAR) / (_FAR - _NEAR), 0), 1))
