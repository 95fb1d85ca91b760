"""Splits a line of people into the cheapest tables, given what each meeting costs."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from random import Random

Cost = Callable[[int, int], int]
Group = tuple[int, ...]

# Matching takes cubic time, so it weighs only the people, or the tables, this near in the line.
NEAR_PEOPLE = 40
NEAR_TABLES = 8
# The search for tables of three ends after weighing this many seats, or after this many passes.
# Both are counts, as a time limit would give different tables on different nodes.
EFFORT = 36_000
PASSES = 300
NOISE = 2**40


def cheapest_tables(count: int, table_size: int, cost: Cost, random: Random) -> list[Group]:
    """`count` is a multiple of `table_size`, and neighbours in the line should suit each other."""
    if table_size == 3:
        return _threes(count, cache(cost), random)
    near = [(a, b) for a in range(count) for b in range(a + 1, min(count, a + NEAR_PEOPLE + 1))]
    return list(_match(count, [(a, b, cost(a, b)) for a, b in near], random))


def _threes(count: int, cost: Cost, random: Random) -> list[Group]:
    """The best threes are NP-hard to find, but the best thirds for given pairs are a matching.

    So each pass lifts one person from every table and seats them all again, never for the worse.
    """
    tables: list[Group] = [(first, first + 1, first + 2) for first in range(0, count, 3)]
    size = len(tables)
    near = [(a, b) for a in range(size) for b in range(size) if abs(a - b) <= NEAR_TABLES]
    for _ in range(min(PASSES, EFFORT // len(near)) if size > 1 else 0):
        tables = [_third_last(table, cost, random) for table in tables]
        edges = [
            (a, size + b, cost(tables[a][0], tables[b][2]) + cost(tables[a][1], tables[b][2]))
            for a, b in near
        ]
        tables = [(*tables[a][:2], tables[b - size][2]) for a, b in _match(2 * size, edges, random)]
    return sorted(tables, key=min)


def _third_last(table: Group, cost: Cost, random: Random) -> Group:
    """Mostly lifts one of the dearest pair, but not always, or the search would soon be stuck."""
    dearest = max(combinations(table, 2), key=lambda pair: (cost(*pair), random.random()))
    third = max(dearest if random.random() < 0.7 else table, key=lambda _: random.random())
    return (*(person for person in table if person != third), third)


def _match(count: int, edges: list[tuple[int, int, int]], random: Random) -> list[tuple[int, int]]:
    """The cheapest perfect matching."""
    import rustworkx  # It loads NumPy, which most nodes never need.

    dearest = max((cost for _, _, cost in edges), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    # The library does not say how it breaks ties, so noise that cannot add up to one unit of
    # cost leaves it none.
    graph.add_edges_from(
        [
            (a, b, (dearest + 1 - cost) * NOISE * count + int(random.random() * NOISE))
            for a, b, cost in edges
        ]
    )
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
