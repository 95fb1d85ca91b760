import pickle
import zlib
from itertools import product

import pytest

from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.bots import choose_move, levels, ranks
from hopstar_engine.coach import assess
from hopstar_engine.diamond.options import CHOICES, MOST_STEPS, read_options


def begin(handicap, **options):
    return new_game("diamond", {"handicap": handicap, **options})


def every_start():
    for preset, players in product(CHOICES["preset"], (2, 3)):
        most = MOST_STEPS[read_options({"preset": preset}).board]
        for steps in product(range(most + 1), repeat=players):
            yield begin("-".join(map(str, steps)), preset=preset, players=players)


def test_each_piece_of_the_seat_begins_so_many_steps_ahead():
    even = new_game("diamond").standings.distances
    # Of its fifteen pieces, the king counts double.
    assert begin("0-4").standings.distances == (even[0], even[1] - 4 * 16)


def test_every_head_start_is_a_position_that_can_be_played_and_none_ever_changes():
    starts = list(every_start())
    for state in starts:
        assert new_game("diamond", state.options, state.position).turn is not None
    # Records name only the handicap, so a change here would break those that people have kept.
    assert zlib.crc32(" ".join(state.position for state in starts).encode()) == 1226729296


def test_an_even_game_has_no_such_option_and_any_other_keeps_it():
    assert begin("0-0") == begin("") == new_game("diamond")
    assert "handicap" not in begin("0-0").options
    state = begin("2-0-1", players=3)
    assert new_game("diamond", state.options) == state == pickle.loads(pickle.dumps(state))


@pytest.mark.parametrize("handicap", ["3", "3-0-0", "9-0", "3-0\n", "３-0", "-1-0", 3, False, None])
def test_a_handicap_gives_each_seat_a_number_within_the_limit(handicap):
    with pytest.raises(InvalidSetup, match="handicap must give each seat from 0 to 8 steps"):
        begin(handicap)


def test_the_small_board_has_a_lower_limit_and_the_solo_race_has_none():
    with pytest.raises(InvalidSetup, match="from 0 to 6 steps"):
        begin("7-0", preset="ten")
    with pytest.raises(InvalidSetup, match="at least two players"):
        begin("1", players=1)


@pytest.mark.parametrize("level", [*levels("diamond"), *ranks("diamond")[:24:7]])
@pytest.mark.parametrize(
    ("handicap", "options"),
    [("8-0", {"preset": "chinese"}), ("6-4-0", {"preset": "ten", "players": 3})],
)
def test_every_cpu_finishes_a_game_with_a_long_head_start(level, handicap, options):
    state = begin(handicap, **options)
    while state.turn is not None:
        state = state.play(choose_move(state, level, seconds=0, seed=1))
    assert state.reason == "finished"


def test_the_coach_judges_a_move_in_it():
    state = begin("5-0")
    assert assess(state, choose_move(state, "easy", seed=1), 0).cost >= 0
