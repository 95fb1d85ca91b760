"""Fit each CPU's strength to the matches in `scores.csv`, and write the engine's `anchors.json`.

    python -m bench.anchors

The fit is by least squares on each match's log-odds, weighted by their precision. Half a win and
half a loss are added to each match, so a clean sweep gives a finite gap, which may be too small.
"""

import json
import sys
from collections.abc import Mapping
from itertools import pairwise
from math import log, sqrt
from pathlib import Path

import numpy as np

from bench import chess_levels, ladder, scores
from hopstar_engine.anchors import FILE, NORMAL, SCALE
from hopstar_engine.bots import levels, ranks
from hopstar_engine.games import GAMES

Matches = Mapping[tuple[str, str], scores.Score]


def fit(names: list[str], matches: Matches) -> dict[str, float]:
    """Each name's strength, or `ValueError` if the matches do not link them all to `normal`."""
    free = [name for name in names if name != "normal"]
    rows, gaps = [], []
    for (upper, lower), score in matches.items():
        won, lost = score.points + 0.5, score.games - score.points + 0.5
        weight = sqrt(won * lost / (won + lost)) if score.games else 0
        rows.append([weight * ((name == upper) - (name == lower)) for name in free])
        gaps.append(weight * log(won / lost))
    if not rows or np.linalg.matrix_rank(rows) < len(free):
        raise ValueError(f"Some of {', '.join(names)} have yet to play.")
    leads = dict(zip(free, np.linalg.lstsq(rows, gaps)[0].tolist(), strict=True))
    return {name: round(NORMAL + SCALE * leads.get(name, 0), 1) for name in names}


def _diamond() -> dict[str, float]:
    played, matches = scores.read(), {}
    for pair in ladder.STEPS + ladder.LINKS:
        first, second = (played[ladder.pairing(table, *pair)] for table in ladder.CALIBRATED)
        matches[pair] = first.plus(*second)
    fitted = fit([*levels("diamond")[:-1], *ranks("diamond")], matches)
    # The master thinks by the clock, and in a second does about the work of the top rank.
    return fitted | {"master": fitted[ranks("diamond")[-1]]}


def _levels(game: str) -> dict[str, float]:
    played, table = scores.read(), chess_levels.Table()
    steps = [(upper, lower) for lower, upper in pairwise(levels(game))]
    return fit(list(levels(game)), {pair: played[table.pairing(game, *pair)] for pair in steps})


def main() -> None:
    try:
        fitted = {game: _diamond() if game == "diamond" else _levels(game) for game in GAMES}
    except ValueError as error:
        sys.exit(str(error))
    Path(str(FILE)).write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
