"""Puzzles of finishing alone in the fewest moves."""

from collections.abc import Iterator
from functools import cache
from math import log2

from bench.puzzles.draft import Draft, Pair, gains, novice_chances
from hopstar_engine.diamond import movement
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.notation import CHAIN
from hopstar_engine.diamond.rules import Rules
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.puzzles.solving import misplaced

LONGEST = 6
TABULATED = 4
MOST_WAYS = 24
"""With more different moves in its solutions, a puzzle has no idea to find."""

Solutions = dict[Pair, "Solutions"]
"""Each move that begins a solution, with all the ways of going on from it."""


def drafts(states: list[DiamondState]) -> Iterator[Draft]:
    """From the end of a game backwards, as far as the search reaches."""
    for state in reversed(states):
        searches = (solve(state.rules, state.cells, par) for par in range(1, LONGEST + 1))
        solutions = next(filter(None, searches), None)
        if not solutions:
            return
        ways = _ways(solutions)
        if len(ways) <= MOST_WAYS:
            chance, is_greedy, line = _as_a_novice(state, solutions)
            hops = max(move.count(CHAIN) for move in line)
            rating = 250 + 75 * -log2(chance) + 80 * len(line) + 50 * hops
            yield Draft(state, line, rating, is_greedy, tuple(sorted(ways)), _lesson(state, line))


def last_moves() -> Iterator[Draft]:
    """Every position of the small board that is one move from the finish."""
    start = DiamondState.begin({"preset": "ten", "players": 1}, None)
    for cells, moves in _near_the_finish(start.rules).items():
        if moves == 1:
            yield from drafts([DiamondState.begin(start.options, f"{cells} a")])


def solve(rules: Rules, cells: str, moves: int) -> Solutions | None:
    """Every finish in so many moves, given that none is shorter."""
    if moves <= TABULATED and _near_the_finish(rules).get(cells) != moves:
        return None
    if misplaced(rules, cells) > moves:
        return None
    if not moves:
        return {}
    tried = ((pair, solve(rules, after, moves - 1)) for pair, after in _successors(rules, cells))
    return {pair: rest for pair, rest in tried if rest is not None} or None


def _successors(rules: Rules, cells: str) -> Iterator[tuple[Pair, str]]:
    seat = rules.seats[0]
    for start in seat.pieces(cells):
        for end in movement.paths(rules.board, seat, cells, start):
            yield (start, end), movement.exchanged(cells, start, end)


@cache
def _near_the_finish(rules: Rules) -> dict[str, int]:
    """The fewest moves from each position within `TABULATED` of the finish.

    Any move can be played backwards, so this is a breadth-first search from the finish.
    """
    finish = "/".join(reversed(rules.start.split("/")))
    found = {finish: 0}
    for moves in range(TABULATED):
        for cells in [cells for cells, needed in found.items() if needed == moves]:
            for _, after in _successors(rules, cells):
                found.setdefault(after, moves + 1)
    return found


def _ways(solutions: Solutions) -> set[Pair]:
    return set(solutions).union(*map(_ways, solutions.values()))


def _as_a_novice(state: DiamondState, solutions: Solutions) -> tuple[float, bool, tuple[str, ...]]:
    """The novice's chance of solving it, whether greed can, and the most natural solution."""
    if not solutions:
        return 1.0, True, ()
    gained = gains(state)
    chances, most = novice_chances(gained), max(gained.values())
    lines, is_greedy = {}, False
    for pair, rest in solutions.items():
        move = move_text(state, *pair)
        chance, stays_greedy, line = _as_a_novice(state.play(move), rest)
        lines[move, *line] = chances[pair] * chance
        is_greedy |= stays_greedy and gained[pair] == most
    return sum(lines.values()), is_greedy, max(lines, key=lines.__getitem__)


def _lesson(state: DiamondState, line: tuple[str, ...]) -> str:
    """The rule that a puzzle of one move shows. Lessons are on the small board."""
    if len(line) > 1 or state.rules.setup.board != "small":
        return ""
    board = state.rules.board
    start, end, *more = (board.holes[name] for name in line[0].split(CHAIN))
    if more:
        return ""
    if state.cells[start] == state.rules.seats[0].king:
        return "king_jump" if board.steps(start, end) > 2 else ""
    return "step" if board.steps(start, end) == 1 else "hop"
