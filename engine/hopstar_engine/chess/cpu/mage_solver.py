"""Solve king and Mage against king in Dragonchess, backwards from the mates, and write the table.

    python -m hopstar_engine.chess.cpu.mage_solver

A set of positions is an integer for each square of the Mage, with the bit `king * 288 + bare king`.
"""

import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hopstar_engine.chess.codes import BIT, KING, members
from hopstar_engine.chess.cpu import mage_ending
from hopstar_engine.chess.dragon import DRAGONCHESS
from hopstar_engine.chess.tables import tables_for

_TABLES = tables_for(DRAGONCHESS)
_COUNT = len(_TABLES.grid.points)
_SQUARES = range(_COUNT)
_BESIDE = _TABLES.targets[KING]
_MAGE_ROUTES = _TABLES.strikes[_TABLES.grid.codes["M"]]
_ANY_KING = sum(1 << _COUNT * king for king in _SQUARES)
_ANY_BARE = (1 << _COUNT) - 1
_ALL = _ANY_KING * _ANY_BARE


def _bare_on(squares: int) -> int:
    return squares * _ANY_KING


def _king_on(squares: int) -> int:
    return sum(_ANY_BARE << _COUNT * king for king in members(squares))


@cache
def _neither_on(squares: int) -> int:
    return _ALL ^ (_bare_on(squares) | _king_on(squares))


@cache
def _steps(of_bare: bool) -> list[tuple[int, int]]:
    """For each way that a king steps: how far the bit shifts, and where the step can start."""
    origins: dict[int, int] = defaultdict(int)
    for origin in _SQUARES:
        for target in members(_BESIDE[origin]):
            origins[target - origin] |= BIT[origin]
    if of_bare:
        return [(step, _bare_on(squares)) for step, squares in origins.items()]
    return [(step * _COUNT, _king_on(squares)) for step, squares in origins.items()]


def _a_step_before(positions: int, of_bare: bool) -> int:
    before = 0
    for shift, origins in _steps(of_bare):
        before |= (positions >> shift if shift > 0 else positions << -shift) & origins
    return before


def _losses() -> Iterator[list[int]]:
    """Where the bare king is to move and is mated, then where it lasts one move more, and so on."""
    apart = _ALL ^ sum((_BESIDE[king] | BIT[king]) << _COUNT * king for king in _SQUARES)
    escapes, at_risk = [], []
    for mage in _SQUARES:
        checks = 0
        for target, (lane, _, _) in _MAGE_ROUTES[mage].items():
            checks |= _ANY_KING << target & _neither_on(lane)
        possible = apart & _neither_on(BIT[mage])
        hanging = _bare_on(_BESIDE[mage]) & ~_king_on(_BESIDE[mage])
        escapes.append(possible & ~checks)
        at_risk.append(possible & ~hanging & (checks | _a_step_before(escapes[mage], True)))
    while True:
        lost = [at_risk[mage] & ~_a_step_before(escapes[mage], True) for mage in _SQUARES]
        if not any(lost):
            return
        yield lost
        for mage in _SQUARES:
            won = _a_step_before(lost[mage], False)
            for target, (lane, _, _) in _MAGE_ROUTES[mage].items():
                won |= lost[target] & _neither_on(lane) if lane else lost[target]
            escapes[mage] &= ~won
            at_risk[mage] ^= lost[mage]


def solve() -> bytes:
    """A byte for each position with the bare king to move: 1 if it is mated, and 0 if it draws."""
    quarter = mage_ending.quarter(_TABLES.grid)
    table = bytearray(len(quarter) * _COUNT**2)
    for length, lost in enumerate(_losses(), 1):
        for index, mage in enumerate(quarter):
            for bit in re.finditer("1", f"{lost[mage]:b}"[::-1]):
                table[index * _COUNT**2 + bit.start()] = length
    return bytes(table)


if __name__ == "__main__":
    Path(__file__).with_name(mage_ending.TABLE).write_bytes(lzma.compress(solve()))
