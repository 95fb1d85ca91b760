"""`python -m bench.ratings` simulates players of known strength, to see how soon ratings find it.

No game is played: each result is drawn with the odds that the CPUs' anchors were fitted to.
"""

from collections.abc import Iterator, Sequence
from math import log
from random import Random
from statistics import fmean, median

from hopstar_engine.anchors import SCALE, anchors
from hopstar_protocol.ratings import POINTS_A_RANK
from hopstar_server.rating import ladder, model
from hopstar_server.rating.ladder import Strength

GAME = "diamond"
PLAYERS = 600
SHOWN = 5, 10, 15, 20, 30, 50, 100
# How far from each other in the order of ratings the people of one table may be.
_NEAR = 0.1

MIXES = {"CPUs": (0.0, 2), "Half with people": (0.5, 2), "Half with people, in threes": (0.5, 3)}
"""For each way of playing, the share of rounds that are between people, and the tables' size."""


def simulate(
    players: int, rounds: int, with_people: float, size: int, seed: int = 1
) -> Iterator[tuple[list[float], list[Strength]]]:
    """After each round, everybody's error in ranks, and their rating."""
    chance, strengths = Random(seed), anchors(GAME).values()
    true = [chance.uniform(min(strengths), max(strengths)) for _ in range(players)]
    rated = [ladder.newcomer(GAME)] * players
    for played in range(rounds):
        if int((played + 1) * with_people) > int(played * with_people):
            for people in _near_each_other(rated, size, chance):
                table = [rated[one] for one in people]
                places = _places([true[one] for one in people], chance)
                for seat, one in enumerate(people):
                    rated[one] = model.rate(table, places, seat)
        else:
            for one, own in enumerate(rated):
                cpus = [ladder.of_cpu(GAME, ladder.nearest_rank(GAME, own.mu))] * (size - 1)
                places = _places([true[one], *(cpu.mu for cpu in cpus)], chance)
                rated[one] = model.rate([own, *cpus], places, 0)
        yield [_in_ranks(a.mu) - _in_ranks(b) for a, b in zip(rated, true, strict=True)], [*rated]


def _in_ranks(mu: float) -> float:
    return ladder.points(GAME, mu) / POINTS_A_RANK


def _near_each_other(rated: Sequence[Strength], size: int, chance: Random) -> list[list[int]]:
    order = sorted(range(len(rated)), key=lambda one: rated[one].mu)
    jitter = {one: at + chance.uniform(0, _NEAR * len(order)) for at, one in enumerate(order)}
    order.sort(key=jitter.__getitem__)
    return [order[first : first + size] for first in range(0, len(order) - size + 1, size)]


def _places(strengths: Sequence[float], chance: Random) -> list[int]:
    """Strengths with Gumbel noise fall into the order that the Plackett-Luce model expects."""
    form = [mu - SCALE * log(chance.expovariate(1)) for mu in strengths]
    return [1 + sum(other > own for other in form) for own in form]


def main() -> None:
    for name, mix in MIXES.items():
        print(f"{name}\ngames  median error  within 1 rank  within 2  mean error  provisional")
        for games, (errors, rated) in enumerate(simulate(PLAYERS, SHOWN[-1], *mix), 1):
            if games in SHOWN:
                sizes = list(map(abs, errors))
                one, two = (fmean(size <= most for size in sizes) for most in (1, 2))
                unsure = fmean(each.sigma > ladder.SETTLED_SIGMA for each in rated)
                row = f"{median(sizes):12.2f}  {one:13.0%}  {two:8.0%}  {fmean(errors):+10.2f}"
                print(f"{games:5}  {row}  {unsure:11.0%}")


if __name__ == "__main__":
    main()
