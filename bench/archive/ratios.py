"""Figures from rounds that each measure both sides of a comparison."""

from collections.abc import Sequence
from statistics import median


def ratio_figures(base: str, other: str, rounds: Sequence[tuple[float, float]]) -> dict[str, float]:
    ratios = [second / first for first, second in rounds]
    return {
        base: median(first for first, _ in rounds),
        other: median(second for _, second in rounds),
        "ratio": median(ratios),
        "lowest": min(ratios),
        "highest": max(ratios),
    }
