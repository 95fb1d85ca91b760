"""The ladder. `python -m bench.ladder` measures each of its steps."""

from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from bench.mixes import match, play
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move, is_compiled, levels, ranks
from hopstar_engine.diamond.cpu.ranks import SETTINGS
from hopstar_engine.games import GAMES
from tests.engine.diamond.boards import any_options, arrange, goal, scattered
from tests.engine.diamond.spoilers import homebody, parker
from tests.engine.test_bots import assert_finishes_without_shuffling, game

RANKS = ranks("diamond")
PLAIN = [rank for rank in RANKS if not is_compiled("diamond", rank)]


def cases(*names):
    return [pytest.param(name, marks=[] if name in PLAIN else pytest.mark.slow) for name in names]


QUICK = cases(*RANKS[: RANKS.index("1dan")])
ONE_OF_EACH_KIND = cases("25kyu", "14kyu", "11kyu", "8kyu", "3kyu")


def test_the_kyu_count_down_and_then_the_dan_count_up():
    kyu, dan = (f"{n}kyu" for n in range(25, 0, -1)), (f"{n}dan" for n in range(1, 10))
    assert (*kyu, *dan) == RANKS
    assert all(SETTINGS[lower] < SETTINGS[upper] for lower, upper in pairwise(RANKS))


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"diamond"}))
def test_a_game_with_no_ladder_has_its_levels_for_ranks(name):
    assert ranks(name) == levels(name)
    with pytest.raises(ValueError, match="Unknown level '10kyu'"):
        choose_move(new_game(name), "10kyu")


@pytest.mark.parametrize("level", ["26kyu", "10KYU", "", None, ["1dan"]])
def test_an_unknown_rank_is_refused_with_the_list_of_ranks(level):
    with pytest.raises(ValueError, match=r"master, 25kyu, .*, 9dan\."):
        choose_move(new_game("diamond"), level)


def test_a_weak_rank_misses_a_long_chain_more_often_than_a_better_one():
    state = arrange({"a": "k6 j6 h6 f7"})
    found = [
        sum(choose_move(state, rank, seed=seed) == "k6-i6-g6-e8" for seed in range(40))
        for rank in ("25kyu", "17kyu", "15kyu")
    ]
    assert 0 == found[0] < found[1] < found[2] == 40


def test_the_weakest_rank_always_goes_forward_while_it_crosses_the_board():
    states = game(new_game("diamond", {"players": 1}), RANKS[0])[:60]
    assert all(a.facts()["distances"] > b.facts()["distances"] for a, b in pairwise(states))


def test_the_weakest_rank_loses_to_a_child_who_makes_any_move_forward():
    def child(state, chance):
        (left, _), moves = state.facts()["distances"], state.legal_moves()
        forward = [move for move in moves if state.play(move).facts()["distances"][0] < left]
        # She is helped with the last few pieces.
        return chance.choice(forward) if left > 15 else choose_move(state, "easy", seed=1)

    start = new_game("diamond", {"preset": "ten"})
    assert sum(game(start, child, RANKS[0], seed=seed)[-1].places[0] == 1 for seed in range(10)) > 7


@pytest.mark.parametrize("upper", QUICK[4::4])
def test_a_rank_beats_the_one_four_below(upper):
    lower, table = RANKS[RANKS.index(upper) - 4], {"preset": "ten", "players": 2}
    assert mean(match(table, upper, lower, number).share for number in range(10)) > 0.6


@pytest.mark.parametrize("rank", ONE_OF_EACH_KIND)
def test_a_move_depends_on_neither_the_time_nor_the_moves_chosen_before(rank):
    states = game(new_game("diamond", {"preset": "ten"}), rank, seed=3)
    for before, after in reversed(list(pairwise(states))):
        assert before.play(choose_move(before, rank, seconds=0, seed=3)) == after


@pytest.mark.slow
def test_a_rank_that_searches_varies_its_openings():
    games = [list(play({"preset": "ten"}, ["4kyu"] * 2, seed)) for seed in range(12)]
    assert len({states[12].position for states in games}) > 9


@pytest.mark.slow
def test_the_top_rank_finds_the_way_home_and_the_same_move_twice():
    opening = new_game("diamond", {"preset": "ten"})
    assert choose_move(opening, RANKS[-1], 0, seed=1) == choose_move(opening, RANKS[-1], 9, seed=1)
    assert len(game(arrange({"A": "b1", "a": goal(but="b1")}, players=1), RANKS[-1])) <= 10


@pytest.mark.parametrize("rank", QUICK)
def test_each_rank_finishes_a_mix_of_options_and_a_muddle(rank):
    chance = Random(rank)
    assert game(new_game("diamond", any_options(chance.choice)), rank)[-1].reason == "finished"
    muddle = scattered(any_options(chance.choice), chance, spread=3)
    assert game(muddle, rank)[-1].reason == "finished"


@pytest.mark.parametrize("rank", ONE_OF_EACH_KIND)
@pytest.mark.parametrize("king", ["b1", "c2", "e7"])
def test_a_rank_unpacks_a_full_goal_to_put_its_king_on_the_apex(rank, king):
    states = game(arrange({"A": king, "a": goal(but=king)}, players=1), rank)
    assert_finishes_without_shuffling(states)
    assert len(states) <= 12


@pytest.mark.parametrize("rank", ONE_OF_EACH_KIND)
@pytest.mark.parametrize("swap", [True, False])
@pytest.mark.parametrize(
    "spoiler",
    [parker(["a1"]), parker(["b2", "c1"]), homebody],
    ids=["on the apex", "deep inside", "never leaves home"],
)
def test_a_rank_beats_a_player_who_blocks_its_goal(spoiler, swap, rank):
    state = new_game("diamond", {"preset": "ten", "seating": "facing", "swap": swap})
    end = game(state, rank, spoiler)[-1]
    assert (end.places, end.reason) == ((1, 2), "finished" if swap else "stalled")
