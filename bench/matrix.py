"""Play each level against the one below on every mix of the Diamond Game's options.

    python -m bench.matrix [--games 2] [--level strong] [--players 6]

It fails if a seat does not race, a game does not finish, or a level does not beat the one below.
Every game is seeded, and the master is given no time, so the load on the machine does not matter.
"""

import sys
from collections import defaultdict
from itertools import pairwise
from statistics import mean
from typing import Annotated

import typer
from rich.progress import track

from bench.mixes import all_mixes, describe, match
from hopstar_engine.bots import levels
from hopstar_engine.state import Options

BELOW = {upper: lower for lower, upper in pairwise(levels("diamond"))}
MOST_GAMES = 40
"""A level that is not ahead on some mix plays on there, up to this many games."""


def measure(mix: Options, level: str, games: int) -> tuple[float, list[str]]:
    """The level's share of the first `games`, and the faults of all that were played."""
    shares: list[float] = []
    faults = []
    while len(shares) < games or (mean(shares) <= 0.5 and len(shares) < MOST_GAMES):
        result = match(mix, level, BELOW[level], len(shares))
        shares.append(result.share)
        faults += result.faults
    if mean(shares) <= 0.5:
        faults.append(f"{describe(mix)}: {level} won {mean(shares):.0%} of {len(shares)} games")
    return mean(shares[:games]), faults


def main(
    games: Annotated[int, typer.Option(min=1, help="Games for each mix and level.")] = 2,
    level: Annotated[list[str] | None, typer.Option(help="All by default.")] = None,
    players: Annotated[list[int] | None, typer.Option(help="All by default.")] = None,
) -> None:
    """Play each level against the one below on every mix of options."""
    if not BELOW.keys() >= set(level or ()):
        raise typer.BadParameter(f"The levels are: {', '.join(BELOW)}.", param_hint="--level")
    tables = defaultdict(list)
    for mix in all_mixes():
        if not players or mix["players"] in players:
            seating = f" seating={mix['seating']}" if mix["players"] == 2 else ""
            tables[f"players={mix['players']}{seating}"].append(mix)
    if not tables:
        raise typer.BadParameter("No game has that many.", param_hint="--players")
    faults = 0
    for upper in level or BELOW:
        for table, mixes in sorted(tables.items()):
            shares = []
            for mix in track(mixes, table, transient=True, disable=not sys.stdout.isatty()):
                share, found = measure(mix, upper, games)
                shares.append(share)
                faults += len(found)
                for fault in found:
                    print(fault)
            figure = f"{mean(shares):.0%} of {games * len(mixes)} games"
            print(f"{table}: {upper} beats {BELOW[upper]} in {figure}", flush=True)
    if faults:
        sys.exit(f"Faults: {faults}.")


if __name__ == "__main__":
    typer.run(main)
