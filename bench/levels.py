"""Measure the CPU levels: moves to finish alone, and games against the level below.

    python bench/levels.py [--games 200] [--preset standard]

Every game is seeded, so the figures are the same on any machine.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import mean

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from hopstar_engine import State, new_game
from hopstar_engine.bots import choose_move

PRESETS = ("standard", "ten", "kingless", "chinese")
LEVELS = ("easy", "normal", "strong")
NEEDED = 0.75


def play(preset: str, seats: Sequence[str], seed: int) -> tuple[State, int]:
    """The end of a game between these levels, and its length."""
    state = new_game("diamond", {"preset": preset, "players": len(seats)})
    moves = 0
    while state.turn is not None:
        state = state.play(choose_move(state, seats[state.turn], seed=seed))
        moves += 1
    if state.reason != "finished":
        sys.exit(f"{preset}, {' against '.join(seats)}, seed {seed}: {state.reason}")
    return state, moves


def moves_to_finish(preset: str, level: str, games: int, tick: Callable[[], None]) -> float:
    lengths = []
    for seed in range(games):
        lengths.append(play(preset, [level], seed)[1])
        tick()
    return mean(lengths)


def share_won(preset: str, level: str, rival: str, games: int, tick: Callable[[], None]) -> float:
    won = 0
    for seed in range(games):
        seat = seed % 2
        end, _ = play(preset, [rival, level] if seat else [level, rival], seed)
        won += end.finished[seat] == 1
        tick()
    return won / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the CPU levels.")
    parser.add_argument("--games", type=int, default=200, help="games for each figure")
    parser.add_argument("--preset", choices=PRESETS, action="append", help="all by default")
    arguments = parser.parse_args()
    presets, games = arguments.preset or PRESETS, arguments.games
    if games < 1:
        parser.error("--games must be at least 1")

    pairs = list(pairwise(LEVELS))
    table = Table(
        "Preset",
        *(f"{level}: moves" for level in LEVELS),
        *(f"{upper} beats {lower}" for lower, upper in pairs),
    )
    shares = []
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Playing", total=len(presets) * (len(LEVELS) + len(pairs)) * games)

        def tick() -> None:
            progress.advance(task)

        for preset in presets:
            lengths = [moves_to_finish(preset, level, games, tick) for level in LEVELS]
            won = [share_won(preset, upper, lower, games, tick) for lower, upper in pairs]
            table.add_row(preset, *(f"{n:.1f}" for n in lengths), *(f"{w:.1%}" for w in won))
            shares += won
    Console().print(table)
    if min(shares) < NEEDED:
        sys.exit(f"A level won less than {NEEDED:.0%} of its games against the level below.")


if __name__ == "__main__":
    main()
