"""Play each of the Diamond Game's ranks against the one below, and each level against two ranks.

    python -m bench.ladder [--games 200] [--table ten] [--lowest 1dan] [--highest 3dan]

Every game is seeded and every rank does a fixed amount of work, so the load on the machine does not
matter. It plays only the games that `scores.csv` lacks, so `--games 0` just prints that file.
"""

import sys
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Annotated

import typer

from bench import scores
from bench.mixes import match
from hopstar_engine.bots import ranks
from hopstar_engine.diamond.cpu.ranks import SETTINGS
from hopstar_engine.state import Options

TABLES: Mapping[str, Options] = {
    "standard": {"preset": "standard", "players": 2},
    "ten": {"preset": "ten", "players": 2},
    "kingless": {"preset": "kingless", "players": 2},
    "chinese": {"preset": "chinese", "players": 2},
    "three": {"preset": "standard", "players": 3},
}
CALIBRATED = ("standard", "ten")
"""Here a step must be within `TARGET`. At the other tables the upper rank must just be ahead."""
TARGET = (0.6, 0.8)

RANKS = ranks("diamond")
STEPS = [(upper, lower) for lower, upper in pairwise(RANKS)]
_NEAR = {"easy": ("16kyu", "14kyu"), "normal": ("14kyu", "13kyu"), "strong": ("10kyu", "9kyu")}
LINKS = [(level, rank) for level, near in _NEAR.items() for rank in near]
"""The matches that place the levels among the ranks."""


def pairing(table: str, upper: str, lower: str) -> scores.Pairing:
    """A rank is filed under its setting, so that one that is set anew starts with no games."""
    return scores.Pairing(table, str(SETTINGS.get(upper, upper)), str(SETTINGS.get(lower, lower)))


def _points(table: str, upper: str, lower: str, number: int) -> float:
    result = match(TABLES[table], upper, lower, number)
    if result.faults:
        sys.exit("\n".join(result.faults))
    return result.share


def measure(table: str, upper: str, lower: str, games: int) -> bool:
    """Print a match's score, and tell whether it is as it should be."""
    play = partial(_points, table, upper, lower)
    score = scores.play_up_to(pairing(table, upper, lower), games, play)
    if not score.games:
        print(f"{table}: {upper} has not played {lower}")
        return False
    is_on_target = (upper, lower) in LINKS or (
        TARGET[0] <= score.share <= TARGET[1] if table in CALIBRATED else score.share > 0.5
    )
    remark = "" if is_on_target else ", off target"
    print(f"{table}: {upper} beats {lower} in {score}{remark}", flush=True)
    return is_on_target


def main(
    games: Annotated[int, typer.Option(min=0, help="Games for each figure.")] = 200,
    table: Annotated[list[str] | None, typer.Option(help="All by default.")] = None,
    lowest: Annotated[str, typer.Option(help="The weakest rank to play.")] = RANKS[0],
    highest: Annotated[str, typer.Option(help="The strongest rank to play.")] = RANKS[-1],
) -> None:
    """Play each rank against the one below, and each level against two ranks."""
    if not TABLES.keys() >= set(table or ()):
        raise typer.BadParameter(f"The tables are: {', '.join(TABLES)}.", param_hint="--table")
    if not {lowest, highest} <= set(RANKS) or RANKS.index(lowest) >= RANKS.index(highest):
        raise typer.BadParameter(f"Give two of these ranks, in order: {', '.join(RANKS)}.")
    chosen = {*RANKS[RANKS.index(lowest) : RANKS.index(highest) + 1], *_NEAR}
    met = [
        measure(name, upper, lower, games)
        for upper, lower in STEPS + LINKS
        for name in table or TABLES
        if {upper, lower} <= chosen and (name in CALIBRATED or (upper, lower) in STEPS)
    ]
    if not all(met):
        sys.exit(f"Off target or not played: {met.count(False)}.")


if __name__ == "__main__":
    typer.run(main)
