"""The CPUs' fixed strengths. `python -m bench.anchors` fits them."""

from itertools import pairwise

import pytest

from hopstar_engine.anchors import anchors
from hopstar_engine.bots import levels, ranks
from hopstar_engine.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_cpu_has_an_anchor_above_that_of_the_one_below(game):
    strength = anchors(game)
    assert strength.keys() == {*levels(game), *ranks(game)}
    assert strength["normal"] == 25
    for names in levels(game), ranks(game):
        assert all(strength[lower] < strength[upper] for lower, upper in pairwise(names))
