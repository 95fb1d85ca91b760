"""Each CPU's strength, as a fixed `mu` for openskill's Plackett-Luce model with its usual `beta`.

`normal` is 25 in every game, as a new player is. One who leads by `d` wins with the odds
`exp(d / SCALE)`. `python -m bench.anchors` fits the figures to the CPUs' matches.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import sqrt

FILE = files(__package__) / "anchors.json"
NORMAL = 25.0
SCALE = sqrt(2) * 25 / 6


@cache
def anchors(game: str) -> Mapping[str, float]:
    """The strength of each of the game's levels and ranks."""
    strengths: Mapping[str, float] = json.loads(FILE.read_bytes())[game]
    return strengths
