"""Search for the round robins at tables of three, and write them where the server reads them.

    python scripts/find_schedules.py

A schedule is a few base rounds, repeated with the players turned in circles. That leaves little
enough to find that annealing reaches designs, such as Kirkman's, which it would never find whole.
A tournament in progress follows its schedule, so a released one should not change.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hopstar_server.tournament.pairing import MAX_PLAYERS
from hopstar_server.tournament.results import Odd
from hopstar_server.tournament.schedules import CPU, LETTERS, THREES, name_of

Ints = NDArray[np.int64]
Rounds = list[list[list[int | None]]]

STEPS = 8_000_000
TEMPERATURES = (0.3, 0.22, 0.16)


def table_sizes(odd: Odd, count: int) -> list[int]:
    if odd == "bye":
        return [3] * (count // 3) + [1] * (count % 3)
    short = -count % 3
    return [3] * ((count - 2 * short) // 3) + [2] * short


def turned(player: int, by: int, period: int, count: int) -> int:
    """Whoever does not fill a circle of `period` stands still."""
    first = player - player % period
    return player if first + period > count else first + (player + by) % period


def kinds_of_pair(count: int, period: int) -> tuple[Ints, Ints]:
    """Pairs that turn into each other are of one kind. A player's odd turns are the pair (p, p).

    The second array has how often each pair of a kind meets, for one meeting in a base round.
    """
    kinds = np.full((count, count), -1)
    weights: list[int] = []
    for a, b in np.ndindex(count, count):
        if kinds[a, b] < 0:
            images = [
                (turned(a, k, period, count), turned(b, k, period, count)) for k in range(period)
            ]
            for c, d in images:
                kinds[c, d] = kinds[d, c] = len(weights)
            weights.append(period // len(set(map(frozenset, images))))
    return kinds, np.array(weights)


@njit()
def anneal(
    base: Ints, mates: Ints, kinds: Ints, weights: Ints, limits: Ints, heat: float, seed: int
) -> bool:
    """Swaps players within the rounds of `base`, until each kind's tally is within its limits."""
    np.random.seed(seed)
    tally = np.zeros(len(weights), np.int64)

    def add(kind: int, sign: int) -> int:
        low, high, before = limits[kind, 0], limits[kind, 1], tally[kind]
        after = tally[kind] = before + sign * weights[kind]
        return int(max(low - after, after - high, 0) - max(low - before, before - high, 0))

    def put(row: int, place: int, player: int) -> int:
        change = 0
        for mate in (mates[place, 0], mates[place, 1]):
            if mate >= 0:
                change += add(kinds[base[row, place], base[row, mate]], -1)
                change += add(kinds[player, player if mate == place else base[row, mate]], 1)
        base[row, place] = player
        return change

    rows, count = base.shape
    faults = limits[:, 0].sum()
    for row, place, side in np.ndindex(rows, count, 2):
        if mates[place, side] >= place:
            faults += add(int(kinds[base[row, place], base[row, mates[place, side]]]), 1)
    for _ in range(STEPS):
        if faults == 0:
            break
        row, draw = divmod(int(np.random.random() * rows * count * count), count * count)
        here, there = divmod(draw, count)
        if here == there or there == mates[here, 0] or there == mates[here, 1]:
            continue
        one, other = base[row, here], base[row, there]
        change = put(row, here, other) + put(row, there, one)
        if change <= 0 or np.random.random() < math.exp(-change / heat):
            faults += change
        else:
            put(row, here, one)
            put(row, there, other)
    return bool(faults == 0)


def attempts(odd: Odd, count: int, length: int) -> Iterator[Rounds]:
    """Schedules in which all meet, hardly any thrice, and byes or CPUs are shared out evenly."""
    sizes = table_sizes(odd, count)
    tables = [range(sum(sizes[:at]), sum(sizes[: at + 1])) for at in range(len(sizes))]
    # A place at a short table is its own mate, which tallies an odd turn.
    mates = np.array([[*(m for m in t if m != p), p, -1][:2] for t in tables for p in t])
    odd_turns = length * sum(size for size in sizes if size < 3) / count
    for period in range(length, 0, -1):
        if length % period or count % period > 1:
            continue
        kinds, weights = kinds_of_pair(count, period)
        limits = np.tile((1, 2 if count > 8 else 3), (len(weights), 1))
        limits[kinds.diagonal()] = math.floor(odd_turns), math.ceil(odd_turns)
        for seed, heat in enumerate(TEMPERATURES):
            base = np.tile(np.arange(count), (length // period, 1))
            if anneal(base, mates, kinds, weights, limits, heat, seed):
                yield [
                    [[turned(int(row[p]), by, period, count) for p in table] for table in tables]
                    for by in range(period)
                    for row in base
                ]


def shortest(odd: Odd, count: int, at_most: int) -> Rounds | None:
    meetings = sum(math.comb(size, 2) for size in table_sizes(odd, count))
    fewest = max(math.ceil(math.comb(count, 2) / meetings), count // 2)
    lengths = range(fewest, at_most + 1)
    return next((found for length in lengths for found in attempts(odd, count, length)), None)


def with_even_seats(rounds: Rounds) -> Rounds:
    """Swaps seats until nobody has had one seat twice more than another."""
    random = Random(0)
    games = [table for tables in rounds for table in tables if len(table) == 3]
    sat = Counter((player, seat) for table in games for seat, player in enumerate(table))
    players = {player for player, _ in sat} - {None}
    while any(
        abs(sat[p, a] - sat[p, b]) > 1 for p in players for a, b in combinations(range(3), 2)
    ):
        table, (a, b) = random.choice(games), random.sample(range(3), 2)
        moves = [(table[a], a, b), (table[b], b, a)]
        worse = sum(sat[p, new] - sat[p, old] + 1 for p, old, new in moves if p is not None)
        if worse <= 0 or random.random() < 0.0005**worse:
            table[a], table[b] = table[b], table[a]
            for player, old, new in moves:
                sat[player, old] -= 1
                sat[player, new] += 1
    return rounds


def find(odd: Odd, count: int, found: dict[tuple[int, Odd], Rounds]) -> Rounds:
    """With CPUs, the schedule of the next full house will do unless there is a shorter one."""
    larger = found.get((count + -count % 3, odd), []) if odd == "cpu" else []
    borrowed: Rounds = [
        [[p for p in table if p is not None and p < count] for table in tables] for tables in larger
    ]
    # Borrowing for two CPUs seats somebody with both, so there one that is as short is better.
    at_most = len(borrowed) - (count % 3 == 2) if borrowed else 2 * count
    rounds = shortest(odd, count, at_most) or borrowed
    if odd == "cpu":
        rounds = [[[*table, None, None][:3] for table in tables] for tables in rounds]
    return with_even_seats(rounds)


def main() -> None:
    found: dict[tuple[int, Odd], Rounds] = {}
    most = MAX_PLAYERS["round_robin"]
    odds: tuple[Odd, ...] = ("cpu", "bye")
    for count in range(most + -most % 3, 2, -1):
        for odd in odds if count % 3 else odds[:1]:
            if count <= most or count % 3 == 0:
                found[count, odd] = find(odd, count, found)
                print(f"{name_of(odd, count)}: {len(found[count, odd])} rounds", flush=True)
    written = {
        name_of(odd, count): [
            " ".join("".join(CPU if p is None else LETTERS[p] for p in table) for table in tables)
            for tables in rounds
        ]
        for (count, odd), rounds in reversed(found.items())
        if count <= most
    }
    THREES.write_text(json.dumps(written, indent=1) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
