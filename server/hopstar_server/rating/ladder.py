"""A strength as a rank. The CPUs' strengths are fixed, so a rank is the same on every server."""

from bisect import bisect_right
from math import floor
from typing import NamedTuple

from hopstar_engine.anchors import NORMAL, anchors
from hopstar_engine.bots import ranks
from hopstar_engine.games import GAMES
from hopstar_protocol.errors import Refusal
from hopstar_protocol.ratings import POINTS_A_RANK, Rating

SETTLED_SIGMA = 7.0
"""A rating that is less sure than this is provisional. Most are within a rank by then."""


class Strength(NamedTuple):
    mu: float
    sigma: float


def newcomer(game: str) -> Strength:
    """So unsure that a few games can take them to either end of the ladder."""
    strengths = anchors(game).values()
    return Strength(NORMAL, max(NORMAL / 3, (max(strengths) - min(strengths)) / 5))


def require_game(game: str) -> None:
    if game not in GAMES:
        raise Refusal("bad_request", f"`game` must be one of {', '.join(GAMES)}.")


def of_cpu(game: str, level: str) -> Strength:
    return Strength(anchors(game)[level], 0.0)


def nearest_rank(game: str, mu: float) -> str:
    return min(ranks(game), key=lambda rank: abs(anchors(game)[rank] - mu))


def points(game: str, mu: float) -> int:
    """0 at the lowest rank and below. Past the highest they go on at the last step's rate."""
    steps = [anchors(game)[rank] for rank in ranks(game)]
    below = min(max(bisect_right(steps, mu) - 1, 0), len(steps) - 2)
    part = (mu - steps[below]) / (steps[below + 1] - steps[below])
    return max(0, floor((below + part) * POINTS_A_RANK))


def describe(game: str, strength: Strength, games: int) -> Rating:
    names, total = ranks(game), points(game, strength.mu)
    reached, past = divmod(total, POINTS_A_RANK)
    is_top = reached >= len(names) - 1
    return Rating(
        game=game,
        rank=names[-1 if is_top else reached],
        next=None if is_top else names[reached + 1],
        progress=1.0 if is_top else past / POINTS_A_RANK,
        points=total,
        games=games,
        provisional=strength.sigma > SETTLED_SIGMA,
        mu=strength.mu,
        sigma=strength.sigma,
    )
