"""Given no time the master does a small fixed search, so these games do not depend on the clock."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random
from time import perf_counter

import pytest

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.diamond.master import crowd, phases, plans, tables
from hopstar_engine.diamond.master.buffers import NO_LIMIT
from tests.engine.diamond.boards import any_options, arrange, goal, pieces_of, scattered
from tests.engine.diamond.spoilers import homebody, parker
from tests.engine.test_bots import assert_finishes_without_shuffling, game

pytestmark = pytest.mark.slow

PRESETS = ["standard", "ten", "kingless", "chinese"]


def master(state, _chance):
    return choose_move(state, "master", seconds=0, seed=1)


@pytest.fixture(autouse=True)
def _no_plans_from_other_tests():
    plans._plans.clear()


@pytest.mark.parametrize(
    ("preset", "most"), [("standard", 35), ("ten", 22), ("kingless", 35), ("chinese", 30)]
)
def test_the_master_solves_the_puzzle_in_few_moves(preset, most):
    states = game(new_game("diamond", {"preset": preset, "players": 1}), master)
    assert_finishes_without_shuffling(states)
    assert len(states) - 1 <= most


@pytest.mark.parametrize("preset", PRESETS)
def test_the_master_beats_strong_from_the_second_seat(preset):
    states = game(new_game("diamond", {"preset": preset}), "strong", master)
    assert_finishes_without_shuffling(states)
    assert states[-1].places == (2, 1)


def test_the_master_beats_two_strong_players():
    end = game(new_game("diamond", {"players": 3}), "strong", "strong", master)[-1]
    assert end.places[2] == 1


@pytest.mark.parametrize("seed", range(24))
def test_a_table_of_masters_finishes_any_mix_of_options(seed):
    state = new_game("diamond", any_options(Random(seed).choice))
    states = game(state, master)
    assert states[-1].reason == "finished"
    # Two masters who block each other may both wait once.
    assert max(Counter(each.position for each in states).values()) <= 2


@pytest.mark.parametrize("seed", range(24))
def test_the_master_finishes_whatever_muddle_it_takes_over(seed):
    chance = Random(seed)
    state = scattered(any_options(chance.choice), chance, spread=chance.choice([3, 100]))
    assert game(state, master)[-1].reason == "finished"


@pytest.mark.parametrize("king", ["b1", "c2", "e7"])
def test_the_master_unpacks_a_full_goal_to_put_its_king_on_the_apex(king):
    states = game(arrange({"A": king, "a": goal(but=king)}, players=1), master)
    assert pieces_of(states[-1])["a1"] == "A"
    assert len(states) <= 10


@pytest.mark.parametrize(
    ("preset", "swap"), [*product(["standard", "ten", "chinese"], [True, False])]
)
@pytest.mark.parametrize(
    "spoiler",
    [parker(["a1"]), parker(["b2", "c1"]), homebody],
    ids=["on the apex", "deep inside", "never leaves home"],
)
def test_the_master_beats_a_player_who_blocks_its_goal(spoiler, preset, swap):
    state = new_game("diamond", {"preset": preset, "seating": "facing", "swap": swap})
    end = game(state, master, spoiler)[-1]
    assert (end.places, end.reason) == ((1, 2), "finished" if swap else "stalled")


def test_a_race_begins_only_once_the_armies_have_passed():
    start = new_game("diamond", {"preset": "chinese"})
    passed = arrange(
        {"a": "b1 b2 c1 c2 c3 d1 d2 d3 e7 f6", "b": "q1 p1 p2 o1 o2 o3 n1 n2 m7 l6"},
        preset="chinese",
    )
    assert not phases.is_race(start, start.rules.seats[0])
    assert phases.is_race(passed, passed.rules.seats[0])


def test_a_plan_is_dropped_when_another_piece_gets_in_its_way():
    def position(straggler, rival):
        pieces = {"a": f"{goal(but='e9')} {straggler}", "b": rival}
        return arrange(pieces, preset="kingless", swap=False)

    first = position("g8", "m5")
    board, seat = first.rules.board, first.rules.seats[0]
    plan = tuple(
        tables.pack(board, board.holes[start], board.holes[end])
        for start, end in (("g8", "f8"), ("f8", "e9"))
    )
    for rival, left in (("m6", plan[1:]), ("e9", ())):
        plans.remember(first, seat, plan)
        assert plans.recall(position("f8", rival), seat) == left


@pytest.mark.parametrize("players", [1, 2, 3])
def test_searches_cut_short_by_the_clock_in_several_threads_give_legal_moves(players):
    state = new_game("diamond", {"players": players})
    with ThreadPoolExecutor(3) as pool:
        moves = pool.map(lambda ms: choose_move(state, "master", ms / 1000), range(0, 24, 4))
    assert set(moves) <= set(state.legal_moves())


def test_among_rivals_the_master_goes_on_searching_until_the_clock_stops_it(monkeypatch):
    limits = []
    monkeypatch.setattr(crowd, "grow", lambda work, _tree: limits.append(int(work["node_limit"])))
    crowd.best_move(new_game("diamond", {"players": 3}), 0, perf_counter() + 3600, salt=1)
    assert limits[-1] == NO_LIMIT


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf"), "1", None])
def test_a_time_that_is_none_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds"):
        choose_move(new_game("diamond"), "master", seconds)
