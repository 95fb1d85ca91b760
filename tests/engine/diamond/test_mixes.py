"""The levels on mixes of options. `python -m bench.matrix` plays whole games on all of them."""

from itertools import combinations, pairwise
from statistics import mean

import pytest

from bench.mixes import all_mixes, describe, match, play, races
from hopstar_engine import new_game
from hopstar_engine.bots import levels
from hopstar_engine.diamond.options import CHOICES
from hopstar_engine.games import GAMES

MIXES = all_mixes()
LEVELS = levels("diamond")


def covering_every_pair(mixes):
    """A few mixes in which each value of an option meets each value of every other."""

    def pairs(mix):
        return set(combinations(mix.items(), 2))

    unmet = set().union(*map(pairs, mixes))
    while unmet:
        # The small board comes last, and makes the quicker games.
        yield (best := max(reversed(mixes), key=lambda mix: len(pairs(mix) & unmet)))
        unmet -= pairs(best)


def test_the_mixes_use_every_value_of_every_option():
    for name in CHOICES.keys() - {"preset", "first"}:
        assert {mix[name] for mix in MIXES} == set(CHOICES[name])


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"diamond"}))
def test_no_other_game_has_an_option_that_its_cpus_are_not_tested_on(game):
    assert new_game(game).options == {"players": 2}
    for players in (1, 3):
        with pytest.raises(ValueError, match="must be 2"):
            new_game(game, {"players": players})


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_cpu_does_not_take_a_rivals_full_home_for_its_own_full_goal(level, first):
    states = play({"seating": "facing", "first": first}, [level, "easy"], seed=1)
    assert races(states, 0)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_each_level_races_on_every_mix(level):
    walked = []
    for seed, mix in enumerate(MIXES):
        seats = ["easy"] * mix["players"]
        seat = seed // 5 % len(seats)
        seats[seat] = level
        if not races(play(mix, seats, seed), seat):
            walked.append(describe(mix))
    assert walked == []


@pytest.mark.slow
@pytest.mark.parametrize(("lower", "upper"), list(pairwise(LEVELS)))
def test_each_level_finishes_and_beats_the_one_below_on_a_sample_of_mixes(lower, upper):
    games = [match(mix, upper, lower, n) for n, mix in enumerate(covering_every_pair(MIXES))]
    assert [fault for game in games for fault in game.faults] == []
    assert mean(game.share for game in games) > 0.6
