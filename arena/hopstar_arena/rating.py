"""What a score says about strength."""

from math import inf, log10, sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest when nearly every game goes one way."""
    spread = _Z * _Z / games
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return 0.0 if share == 0 else middle - margin, 1.0 if share == 1 else middle + margin


def elo(share: float, seats: int) -> float:
    """The lead over each rival that would bring this share of first places."""
    if share in (0, 1):
        return inf if share else -inf
    return 400 * log10(share / (1 - share) * (seats - 1))
