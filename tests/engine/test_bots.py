from random import Random

import pytest

from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.bots import choose_move, levels
from hopstar_engine.diamond import movement
from hopstar_engine.diamond.cpu.view import SeatView
from tests.engine.diamond.boards import any_options, arrange, goal, pieces_of, scattered
from tests.engine.diamond.spoilers import homebody, parker

LEVELS = ["easy", "normal", "strong"]


def game(state, *players, seed=1):
    """Every state to the end. Seats take the players in rotation: a level, or a spoiler."""
    chance, states = Random(seed), [state]
    while state.turn is not None:
        player = players[state.turn % len(players)]
        move = player(state, chance) if callable(player) else choose_move(state, player, seed=seed)
        states.append(state := state.play(move))
    return states


def assert_finishes_without_shuffling(states):
    assert states[-1].reason == "finished"
    assert len({state.position for state in states}) == len(states)


def test_an_unknown_level_is_refused_with_the_list_of_levels():
    assert levels("diamond") == (*LEVELS, "master")
    with pytest.raises(ValueError, match=r"'expert'.*easy, normal, strong"):
        choose_move(new_game("diamond"), "expert")
    with pytest.raises(InvalidSetup):
        levels("go")


def test_an_ended_game_has_no_move_to_choose():
    with pytest.raises(ValueError, match="over"):
        choose_move(new_game("diamond").settle(), "easy")


@pytest.mark.parametrize("level", LEVELS)
def test_the_seed_decides_the_move_and_the_time_does_not(level):
    state = new_game("diamond", {"preset": "ten", "players": 1})
    moves = [choose_move(state, level, seconds=0, seed=seed) for seed in range(8)]
    assert moves == [choose_move(state, level, seconds=9, seed=seed) for seed in range(8)]
    assert len(set(moves)) > 1


def test_easy_takes_the_longest_advance():
    assert choose_move(arrange({"a": "k6 j6 h6 f7"}), "easy", seed=1) == "k6-i6-g6-e8"


@pytest.mark.parametrize("seed", range(30))
def test_the_cpus_quick_move_finder_agrees_with_the_rules(seed):
    chance = Random(seed)
    state = scattered(any_options(chance.choice), chance, spread=8)
    view = SeatView(state, state.turn)
    for start in view.seat.pieces(state.cells):
        reached = view.ends(state.cells, start)
        assert set(reached) == set(movement.paths(view.board, view.seat, state.cells, start))
        for hole in view.board.names.keys() - view.holes_that_matter(start):
            changed = movement.put(state.cells, hole, "a" if state.cells[hole] == "." else ".")
            assert view.ends(changed, start) == reached


def test_each_level_needs_fewer_moves_than_the_one_below():
    puzzle = new_game("diamond", {"preset": "ten", "players": 1})
    easy, normal, strong = (
        sum(len(game(puzzle, level, seed=seed)) for seed in range(4)) for level in LEVELS
    )
    assert easy > normal > strong


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("preset", ["standard", "ten", "kingless", "chinese"])
def test_each_level_finishes_each_preset(preset, level):
    assert_finishes_without_shuffling(game(new_game("diamond", {"preset": preset}), level))


@pytest.mark.parametrize("seed", range(24))
def test_a_mixed_table_finishes_any_mix_of_options(seed):
    chance = Random(seed)
    state = new_game("diamond", any_options(chance.choice))
    assert_finishes_without_shuffling(game(state, *chance.sample(LEVELS, 3), seed=seed))


@pytest.mark.parametrize("seed", range(24))
def test_a_cpu_finishes_whatever_muddle_it_takes_over(seed):
    chance = Random(seed)
    state = scattered(any_options(chance.choice), chance, spread=3)
    assert game(state, LEVELS[seed % 3])[-1].reason == "finished"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("king", ["b1", "c2", "e7"])
def test_a_cpu_unpacks_a_full_goal_to_put_its_king_on_the_apex(level, king):
    states = game(arrange({"A": king, "a": goal(but=king)}, players=1), level)
    assert_finishes_without_shuffling(states)
    assert pieces_of(states[-1])["a1"] == "A"
    assert len(states) <= 12


@pytest.mark.parametrize("level", LEVELS)
def test_a_cpu_leaves_a_goal_that_is_filling_up(level):
    state = arrange({"a": "q1 k6 j6 h6 f7 i1 i2 i3 i8 i9", "b": "n1"}, preset="chinese")
    assert choose_move(state, level, seed=1).startswith("q1-")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("swap", [True, False])
@pytest.mark.parametrize(
    ("seating", "spoiler"),
    [
        pytest.param("diagonal", parker(["d4"]), id="a piece on the corner"),
        pytest.param("facing", parker(["a1"]), id="the king on the apex"),
        pytest.param("facing", parker(["b2", "c1"]), id="two pieces deep inside"),
        pytest.param("facing", homebody, id="never leaves home"),
    ],
)
def test_a_cpu_beats_a_player_who_blocks_its_goal(seating, spoiler, swap, level):
    state = new_game("diamond", {"preset": "ten", "seating": seating, "swap": swap})
    end = game(state, level, spoiler)[-1]
    assert (end.places, end.reason) == ((1, 2), "finished" if swap else "stalled")
