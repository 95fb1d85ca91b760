"""Measure the pairing of tournaments: repeats, the spread of starts, and a round's CPU time.

    python bench/pairing.py [--runs 5]

Every tournament is seeded, so all but the times are the same on any machine.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import mean

import rich.table
from rich.console import Console

from hopstar_server.tournament.history import History
from hopstar_server.tournament.pairing import pair, rounds_needed
from hopstar_server.tournament.results import Odd, Seats, System, Table

FIELDS: dict[System, tuple[int, ...]] = {
    "round_robin": (9, 12, 15, 40),
    "swiss": (12, 31, 100, 400, 512),
}


def entrants(count: int) -> list[str]:
    return [f"p{number}" for number in range(count)]


def played(round: int, seats: Seats, random: Random) -> Table:
    """Players have a lasting strength, and luck that is half as wide again."""
    form = [Random(str(player)).random() + 1.5 * random.random() for player in seats]
    return Table(round, seats, tuple(1 + sum(other > own for other in form) for own in form))


def tournament(
    system: System,
    size: int,
    odd: Odd,
    count: int,
    seed: str = "",
    rounds: int | None = None,
    available: Callable[[int], Sequence[str]] | None = None,
) -> Iterator[list[Table]]:
    """Each round's finished tables. Anybody who is `available` and new enters as a latecomer."""
    field, random = entrants(count), Random(seed)
    tables: list[Table] = []
    for round in range(1, 1 + (rounds or rounds_needed(system, size, count, odd))):
        here = available(round) if available else field
        field += [player for player in here if player not in field]
        made = pair(system, size, odd, field, here, tables, round, seed, starters=count)
        finished = [played(round, seats, random) for seats in made]
        tables += finished
        yield finished


def people(table: Table) -> list[str]:
    return [player for player in table.players if player is not None]


def meetings(tables: Sequence[Table]) -> Counter[frozenset[str]]:
    return Counter(frozenset(two) for table in tables for two in combinations(people(table), 2))


def repeats(tables: Sequence[Table]) -> int:
    return sum(times - 1 for times in meetings(tables).values())


def seat_spread(tables: Sequence[Table], seat: int = 0) -> int:
    """The most turns that anybody has had in this seat, less the fewest."""
    turns = Counter(table.players[seat] for table in tables if not table.is_bye)
    counts = [turns[player] for table in tables for player in people(table)]
    return max(counts) - min(counts)


def measure(system: System, size: int, count: int, runs: int) -> list[str]:
    repeated, spreads, gaps, times = [], [], [], []
    for run in range(runs):
        tables: list[Table] = []
        began = time.process_time()
        for finished in tournament(system, size, "cpu", count, f"{run}"):
            times.append(time.process_time() - began)
            points = History(system, size, tables).points
            scores = [[points[player] for player in people(table)] for table in finished]
            gaps += [max(table) - min(table) for table in scores]
            tables += finished
            began = time.process_time()
        repeated.append(repeats(tables))
        spreads.append(seat_spread(tables))
    gap = f"{mean(gaps):.2f}" if system == "swiss" else ""
    return [f"{max(repeated)}", f"{max(spreads)}", gap, f"{1000 * max(times):.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the pairing of tournaments.")
    parser.add_argument("--runs", type=int, default=5, help="tournaments for each row")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")
    next(tournament("swiss", 2, "cpu", 2))  # The first round also pays for imports.
    report = rich.table.Table(
        *("System", "Table", "Players", "Rounds"),
        *("Most repeats", "Widest spread of starts", "Mean gap in points", "Slowest round, ms"),
    )
    for system, counts in FIELDS.items():
        for size in (2, 3):
            for count in counts:
                rounds = rounds_needed(system, size, count)
                figures = measure(system, size, count, runs)
                report.add_row(system, f"{size}", f"{count}", f"{rounds}", *figures)
    Console().print(report)


if __name__ == "__main__":
    main()
