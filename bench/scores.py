"""The scores of matches between CPUs, kept in `scores.csv` so that a long match can be resumed.

Games are numbered from 0 and seeded by their number. After a change to a CPU, delete its rows.
"""

import csv
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hopstar_arena.rating import interval

FILE = Path(__file__).with_suffix(".csv")
_BATCH = 10


class Pairing(NamedTuple):
    table: str
    upper: str
    lower: str


class Score(NamedTuple):
    games: int = 0
    points: float = 0.0
    """The upper player's: 1 for a win and a half for a draw."""

    @property
    def share(self) -> float:
        return self.points / self.games

    def __str__(self) -> str:
        low, high = interval(self.share, self.games)
        return f"{self.share:.1%} of {self.games} games ({low:.0%} to {high:.0%})"

    def plus(self, games: int, points: float) -> "Score":
        return Score(self.games + games, self.points + points)


def read() -> defaultdict[Pairing, Score]:
    """The sum of each pairing's rows."""
    scores: defaultdict[Pairing, Score] = defaultdict(Score)
    with FILE.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            pairing = Pairing(row["table"], row["upper"], row["lower"])
            scores[pairing] = scores[pairing].plus(int(row["games"]), float(row["points"]))
    return scores


def play_up_to(pairing: Pairing, games: int, play: Callable[[int], float]) -> Score:
    """Play the games that the pairing lacks. `play` gives the points of a game, by its number."""
    score = read()[pairing]
    while score.games < games:
        numbers = range(score.games, min(score.games + _BATCH, games))
        row = len(numbers), sum(map(play, numbers))
        with FILE.open("a", newline="", encoding="utf-8") as file:
            csv.writer(file, lineterminator="\n").writerow((*pairing, *row))
        score = score.plus(*row)
    return score
