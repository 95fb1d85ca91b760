"""Puzzles of making the most hops in one move."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import log2

from bench.puzzles.draft import Draft, gains
from hopstar_engine.diamond import movement, notation
from hopstar_engine.diamond.state import DiamondState

PARS = range(2, 15)
MOST_CHAINS = 3000
"""A position with more chains than this is a maze, and is passed over."""
MOST_SOLUTIONS = 4

Path = tuple[int, ...]


def drafts(states: list[DiamondState]) -> Iterator[Draft]:
    for state in states:
        chains = dict(islice(_chains(state), MOST_CHAINS))
        hops = max(map(len, chains), default=1) - 1
        solutions = [path for path in chains if len(path) > hops]
        if len(chains) < MOST_CHAINS and hops in PARS and len(solutions) <= MOST_SOLUTIONS:
            yield _draft(state, solutions, sum(chains[path] for path in solutions))


def _draft(state: DiamondState, solutions: list[Path], chance: float) -> Draft:
    gained = gains(state)
    path = max(solutions, key=lambda path: gained[path[0], path[-1]])
    to_go = [state.rules.seats[0].to_go[hole] for hole in path]
    retreats = sum(after > before for before, after in pairwise(to_go))
    rating = 100 + 110 * -log2(chance) + 70 * (len(path) - 1) + 50 * retreats
    is_greedy = gained[path[0], path[-1]] == max(gained.values())
    is_plain = state.cells[path[0]] == state.rules.seats[0].plain
    teaches = is_greedy and is_plain and len(path) == 3 and state.rules.setup.board == "small"
    solution = (notation.write_move(state.rules.board, path),)
    return Draft(state, solution, rating, is_greedy, lesson="chain" if teaches else "")


def _chains(state: DiamondState) -> Iterator[tuple[Path, float]]:
    """Every legal chain, with the chance that a piece and hops taken at random go that way."""
    board, seat, cells = state.rules.board, state.rules.seats[0], state.cells
    graphs = {start: movement.hop_graph(board, seat, cells, start) for start in seat.pieces(cells)}
    starts = [start for start, graph in graphs.items() if graph[start]]
    stack: list[tuple[Path, float]] = [((start,), 1 / len(starts)) for start in starts]
    while stack:
        path, chance = stack.pop()
        if len(path) > 1 and path[-1] not in seat.no_stopping:
            yield path, chance
        landings = [hole for hole in graphs[path[0]][path[-1]] if hole not in path]
        stack += [((*path, hole), chance / len(landings)) for hole in landings]
