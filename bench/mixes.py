"""Every mix of the Diamond Game's options, and games on them between two levels.

`bench.matrix` plays them all, and the tests a sample.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, product
from statistics import mean
from typing import NamedTuple

from hopstar_engine import InvalidSetup, State, new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.diamond.options import CHOICES
from hopstar_engine.state import Options

_LONE_WALK = 6
"""A seat that gives this many opening turns to one piece is not racing."""


class Match(NamedTuple):
    share: float
    """How often a seat of the upper level came before one of the lower. A tie counts half."""
    faults: list[str]


def all_mixes() -> list[Options]:
    """Each valid mix once. A preset only sets other options, and `match` varies `first`."""
    names = [name for name in CHOICES if name not in ("preset", "first")]
    mixes: dict[tuple[object, ...], Options] = {}
    for values in product(*(CHOICES[name] for name in names)):
        mix = dict(zip(names, values, strict=True))
        with suppress(InvalidSetup):
            # Seating changes nothing but the first position, and at most tables not even that.
            rules = (value for name, value in mix.items() if name != "seating")
            mixes.setdefault((new_game("diamond", mix).position, *rules), mix)
    return list(mixes.values())


def describe(mix: Options) -> str:
    return " ".join(f"{name}={value}".lower() for name, value in mix.items())


def play(options: Options, seats: Sequence[str], seed: int) -> Iterator[State]:
    """Each state of a game between these levels. With no time, the master ignores the clock."""
    yield (state := new_game("diamond", options))
    while state.turn is not None:
        yield (state := state.play(choose_move(state, seats[state.turn], seconds=0, seed=seed)))


def races(states: Iterable[State], seat: int) -> bool:
    """Whether the seat soon moves a second piece. It reads no more states than it needs."""
    paths = (after.path for before, after in pairwise(states) if before.turn == seat)
    return any(then[0] != first[-1] for first, then in pairwise(islice(paths, _LONE_WALK)))


def match(mix: Options, upper: str, lower: str, number: int) -> Match:
    """One game with the levels at alternate seats, or with one player a puzzle for each.

    Successive numbers exchange the levels' seats, and then let the next seat start.
    """
    # Each mix has its own seeds, or mixes that differ little would repeat the same games.
    seed = 2 * zlib.crc32(describe(mix).encode()) + number
    players = int(mix["players"])
    options = {**mix, "first": seed // 2 % players}
    if players == 1:
        tables = [[upper], [lower]]
    else:
        tables = [[(upper, lower)[(seat + seed) % 2] for seat in range(players)]]
    ranks: dict[str, list[int]] = {upper: [], lower: []}
    faults = []
    for seats in tables:
        states = list(play(options, seats, seed))
        end, game = states[-1], f"{describe(options)}, {' '.join(seats)}, seed {seed}"
        faults += [f"{game}: seat {n} did not race" for n in range(players) if not races(states, n)]
        if end.reason != "finished":
            faults.append(f"{game}: {end.reason}")
        for level, place in zip(seats, end.places or (), strict=True):
            ranks[level].append(len(states) if players == 1 else place)
    pairs = product(ranks[upper], ranks[lower])
    return Match(mean((own < other) + (own == other) / 2 for own, other in pairs), faults)
