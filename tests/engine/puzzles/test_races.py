import pytest

from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.puzzles.races import best_known, preset_of

RECORDS = {"chinese": 27, "standard": 31, "ten": 20, "kingless": 31}


@pytest.mark.parametrize(("preset", "moves"), RECORDS.items())
def test_the_best_known_line_finishes_the_race(preset, moves):
    state = new_game("diamond", {"preset": preset, "players": 1})
    line = best_known(preset)
    for move in line:
        state = state.play(move)
    assert state.reason == "finished"
    assert len(line) <= moves


def test_only_the_rules_that_matter_alone_choose_the_line():
    assert preset_of({"players": 1, "king": False, "swap": False}) == "kingless"
    assert preset_of({"players": 1, "foreign": "open"}) is None
    assert preset_of({"players": 2}) is None
    with pytest.raises(InvalidSetup):
        preset_of({"preset": "none"})


@pytest.mark.slow
def test_the_search_finds_the_proved_optimum():
    from bench.solo_race.search import shortest_line

    assert len(shortest_line("chinese", width=100_000, symmetry=0.5)) == RECORDS["chinese"]
