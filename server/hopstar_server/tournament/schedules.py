"""Round robins for a steady field, whose players are numbered from 0."""

import json
from functools import cache
from pathlib import Path
from string import ascii_letters

from hopstar_server.tournament.results import Odd

THREES = Path(__file__).with_name("threes.json")
"""Written by scripts/find_schedules.py: a line for each round, and a letter for each player."""
LETTERS = ascii_letters
CPU = "-"

Round = tuple[tuple[int | None, ...], ...]


@cache
def schedule(table_size: int, odd: Odd, count: int) -> tuple[Round, ...]:
    if count < table_size:
        return ()
    return _berger(odd, count) if table_size == 2 else _threes(odd, count)


def name_of(odd: Odd, count: int) -> str:
    return f"{count} {odd}" if count % 3 else f"{count}"


def _berger(odd: Odd, count: int) -> tuple[Round, ...]:
    """All but one stand in a circle that turns. Starts alternate as nearly as they can."""
    circle = count - 1 + count % 2
    pivot = circle if circle < count else None
    rounds = []
    for turn in range(circle):
        centre = turn * (circle + 1) // 2 % circle
        across = [((centre + k) % circle, (centre - k) % circle) for k in range(1, circle // 2 + 1)]
        last = (pivot, centre) if turn % 2 else (centre, pivot)
        rounds.append((*across, (centre,) if pivot is None and odd == "bye" else last))
    return tuple(rounds)


def _threes(odd: Odd, count: int) -> tuple[Round, ...]:
    written = json.loads(THREES.read_bytes())[name_of(odd, count)]
    return tuple(
        tuple(
            tuple(None if letter == CPU else LETTERS.index(letter) for letter in table)
            for table in tables.split()
        )
        for tables in written
    )
