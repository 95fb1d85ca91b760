"""Dragonchess. Level 1 is the sky, 2 the ground and 3 the underworld."""

from hopstar_engine.chess.variant import (
    AHEAD,
    AHEAD_DIAGONAL,
    AROUND,
    DIAGONAL,
    FAR,
    IN_PLACE,
    ORTHOGONAL,
    Gate,
    Piece,
    Variant,
    Way,
    leaps,
)

_SKY = ((1, 1),)
_GROUND = ((2, 2),)
_UNDERWORLD = ((3, 3),)
_SAME = _SKY + _GROUND + _UNDERWORLD
_SWOOP = ((1, 2),)
_SOAR = ((2, 1),)
_DIG = ((2, 3),)
_SURFACE = ((3, 2),)
_ADJACENT = _SWOOP + _SOAR + _DIG + _SURFACE
_THROUGH = ((1, 3), (3, 1))

_UP_OR_DOWN = Way(IN_PLACE, "any", _ADJACENT)

_KING = (Way(AROUND, "any", _GROUND), _UP_OR_DOWN)
_WARRIOR = (Way(AHEAD, "move", _GROUND), Way(AHEAD_DIAGONAL, "capture", _GROUND))
_SYLPH = (
    Way(AHEAD_DIAGONAL, "move", _SKY),
    Way(AHEAD, "capture", _SKY),
    Way(IN_PLACE, "capture", _SWOOP),
    Way(IN_PLACE, "move", _SOAR, home=True),
)
_GRIFFON = (Way(leaps(2, 3), "any", _SKY), Way(DIAGONAL, "any", _SWOOP + _GROUND + _SOAR))
_DRAGON = (
    Way(DIAGONAL, "any", _SKY, FAR),
    Way(ORTHOGONAL, "any", _SKY),
    Way(IN_PLACE + ORTHOGONAL, "afar", _SWOOP),
)
_HERO = (Way(DIAGONAL + leaps(2, 2), "any", _GROUND), Way(DIAGONAL, "any", _ADJACENT))
_CLERIC = (Way(AROUND, "any", _SAME), _UP_OR_DOWN)
_MAGE = (
    Way(AROUND, "any", _GROUND, FAR),
    Way(ORTHOGONAL, "any", _SKY + _UNDERWORLD),
    _UP_OR_DOWN,
    Way(IN_PLACE, "any", _THROUGH, gate=Gate("from", 2)),
)
_PALADIN = (
    Way(AROUND, "any", _SAME),
    Way(leaps(1, 2), "any", _GROUND),
    Way(leaps(0, 2), "any", _ADJACENT),
    Way(ORTHOGONAL, "any", _THROUGH),
)
_DWARF = (
    Way(((0, 1), (-1, 0), (1, 0)), "move", _GROUND + _UNDERWORLD),
    Way(AHEAD_DIAGONAL, "capture", _GROUND + _UNDERWORLD),
    Way(IN_PLACE, "capture", _SURFACE),
    Way(IN_PLACE, "move", _DIG),
)
_BASILISK = (Way(AHEAD + AHEAD_DIAGONAL, "any", _UNDERWORLD), Way(((0, -1),), "move", _UNDERWORLD))
_ELEMENTAL = (
    Way(ORTHOGONAL, "any", _UNDERWORLD, 2),
    Way(DIAGONAL, "move", _UNDERWORLD),
    Way(ORTHOGONAL, "capture", _SURFACE, gate=Gate("to", 3)),
    Way(ORTHOGONAL, "any", _DIG, gate=Gate("from", 3)),
)

DRAGONCHESS = Variant(
    pieces=(
        Piece("K", "king", 0, _KING),
        Piece("W", "warrior", 100, _WARRIOR, promotes_to="H"),
        Piece("S", "sylph", 80, _SYLPH),
        Piece("G", "griffon", 400, _GRIFFON),
        Piece("R", "dragon", 1300, _DRAGON),
        Piece("O", "oliphant", 520, (Way(ORTHOGONAL, "any", _GROUND, FAR),)),
        Piece("U", "unicorn", 270, (Way(leaps(1, 2), "any", _GROUND),)),
        Piece("H", "hero", 420, _HERO),
        Piece("T", "thief", 330, (Way(DIAGONAL, "any", _GROUND, FAR),)),
        Piece("C", "cleric", 500, _CLERIC),
        Piece("M", "mage", 1100, _MAGE),
        Piece("P", "paladin", 950, _PALADIN),
        Piece("D", "dwarf", 130, _DWARF),
        Piece("B", "basilisk", 270, _BASILISK, freezes=True),
        Piece("E", "elemental", 400, _ELEMENTAL),
    ),
    start=(
        "2g3r3g1/s1s1s1s1s1s1/12/12/12/12/S1S1S1S1S1S1/2G3R3G1 "
        "ouhtcmkpthuo/wwwwwwwwwwww/12/12/12/12/WWWWWWWWWWWW/OUHTCMKPTHUO "
        "2b3e3b1/1d1d1d1d1d1d/12/12/12/12/1D1D1D1D1D1D/2B3E3B1"
    ),
    files=12,
    levels=3,
    sides=("Gold", "Scarlet"),
    turns="gs",
)
