"""Prove every stored puzzle again, and count them.

    python -m bench.puzzles.proof [KIND ...]

The searches for `finish` and `chain` share nothing with the generator: they know the game only
through `State`. A `best` puzzle has no proof, so it is searched at a depth that did not choose it.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import get_args

from hopstar_engine import IllegalMove, State, new_game
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.puzzles import Puzzle
from hopstar_engine.puzzles.collection import entries
from hopstar_engine.puzzles.entries import Entry
from hopstar_engine.puzzles.model import Kind

RADIUS = 4
DEPTH, MARGIN = 11, 0.3


def start_of(puzzle: Puzzle) -> State:
    return new_game("diamond", puzzle.options, puzzle.position)


def ends_of(move: str) -> str:
    holes = move.split("-")
    return f"{holes[0]}-{holes[-1]}"


def finishes(
    state: State, moves: int, near: Mapping[str, int] | None = None
) -> Iterator[list[str]]:
    """Every way to finish in at most so many moves. `near` only makes it quicker."""
    goal = _finished_cells(state)

    def search(state: State, left: int) -> Iterator[list[str]]:
        # A move fills at most one hole of the goal.
        unfilled = sum(
            want not in (".", has) for want, has in zip(goal, state.position, strict=False)
        )
        if state.reason == "finished":
            yield []
        elif unfilled > left or left <= hopeless.get(state.position, -1):
            return
        elif not near or left > RADIUS or near.get(state.position, RADIUS + 1) <= left:
            found = False
            for move in state.legal_moves():
                for rest in search(state.play(move), left - 1):
                    found = True
                    yield [move, *rest]
            if not found:
                hopeless[state.position] = left

    hopeless: dict[str, int] = {}
    return search(state, moves)


def _finished_cells(state: State) -> str:
    rows = new_game("diamond", state.options).position.split()[0].split("/")
    return "/".join(reversed(rows))


@cache
def near_the_finish(preset: str) -> dict[str, int]:
    """The fewest moves from each position within `RADIUS` of the finish.

    Any move can be played backwards, and the finish is the start upside down.
    """
    start = new_game("diamond", {"preset": preset, "players": 1})
    found, frontier = {start.position: 0}, [start]
    for moves in range(1, RADIUS + 1):
        reached = (state.play(move) for state in frontier for move in state.legal_moves())
        frontier = list({s.position: s for s in reached if s.position not in found}.values())
        found |= {state.position: moves for state in frontier}
    return {
        "/".join(reversed(position.split()[0].split("/"))) + " a": moves
        for position, moves in found.items()
    }


def most_hops(state: State) -> int:
    """The longest chain that `play` accepts, found by trying every hole as the next landing."""
    points = {name: (x, y) for name, x, y in state.layout()["holes"]}

    def longest(path: list[str]) -> int:
        try:
            state.play("-".join(path))
            most = len(path) - 1
        except IllegalMove as refusal:
            if refusal.reason != "foreign_stop":
                return 0
            most = 0
        return max(most, *(longest([*path, hole]) for hole in points))

    def is_step(start: str, end: str) -> bool:
        (x1, y1), (x2, y2) = points[start], points[end]
        return (abs(x1 - x2), abs(y1 - y2)) in ((2, 0), (1, 1))

    return max(longest([*pair]) for pair in product(points, points) if not is_step(*pair))


def holds(entry: Entry) -> bool:
    puzzle = entry.puzzle()
    state = start_of(puzzle)
    match puzzle.kind:
        case "finish":
            lines = list(finishes(state, puzzle.par, near_the_finish(entry.preset)))
            ways = {ends_of(move) for line in lines for move in line}
            return set(map(len, lines)) == {puzzle.par} and ways == set(entry.ways.split())
        case "chain":
            return most_hops(state) == puzzle.par
        case "best":
            from bench.puzzles.best import clear_best

            assert isinstance(state, DiamondState)
            pair = clear_best(state, DEPTH, MARGIN)
            return pair is not None and (move_text(state, *pair),) == puzzle.solution


def main() -> None:
    parser = argparse.ArgumentParser(description="Prove every stored puzzle again.")
    parser.add_argument("kinds", nargs="*", default=get_args(Kind))
    is_sound = True
    for kind in parser.parse_args().kinds:
        stored = [entry for entry in entries().values() if entry.kind == kind]
        if not stored:
            parser.error(f"There are no puzzles of the kind {kind!r}.")
        failed = [entry.id for entry in stored if not holds(entry)]
        is_sound &= not failed
        print(f"{kind}: {len(stored) - len(failed)} of {len(stored)} hold", *failed)
        for name, values in {
            "preset": [entry.preset for entry in stored],
            "par": [f"{entry.puzzle().par:2}" for entry in stored],
            "rating": [f"{min(entry.rating // 400 * 400, 1600):4}+" for entry in stored],
            "greed": ["can solve it" if entry.is_greedy else "fails" for entry in stored],
        }.items():
            counts = (f"{value.strip()}: {n}" for value, n in sorted(Counter(values).items()))
            print(f"  {name:7}", ", ".join(counts), flush=True)
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
