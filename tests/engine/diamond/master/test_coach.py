import itertools
import pickle
import time
from random import Random

import pytest

from hopstar_engine import IllegalMove, InvalidSetup, new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.coach import Assessment, assess, can_review
from tests.engine.diamond.boards import any_options, arrange, goal, scattered

pytestmark = pytest.mark.slow


def test_only_a_game_with_a_coach_can_be_reviewed():
    assert can_review("diamond")
    assert not can_review("nim357")
    nim = new_game("nim357")
    with pytest.raises(ValueError, match="nim357 has no coach"):
        assess(nim, nim.legal_moves()[0], 0)
    with pytest.raises(InvalidSetup):
        can_review("go")


def test_an_illegal_move_is_not_judged():
    with pytest.raises(IllegalMove):
        assess(new_game("diamond"), "m5-a1", 0)


def test_the_finishing_move_costs_nothing_and_a_detour_costs_its_extra_move():
    state = arrange({"a": goal(but="e5") + " f5"}, preset="kingless", players=1)
    assert assess(state, "f5-e5", 0) == Assessment((0,), 0, None)
    detour = assess(state, "f5-f4", 0)
    assert (detour.cost, detour.better) == (1, "f5-e5")
    assert detour.to_go[0] == pytest.approx(1, abs=0.5)


def test_a_retreat_costs_more_than_a_move_and_the_better_move_costs_nothing():
    state = new_game("diamond").play("n1-l6").play("i1-i2")
    retreat = assess(state, "l6-n1", 0)
    assert retreat.cost > 1
    assert assess(state, retreat.better, 0).cost == 0
    assert pickle.loads(pickle.dumps(retreat)) == retreat


def test_the_estimates_follow_the_game_and_show_who_leads():
    state, verdicts = new_game("diamond"), []
    while state.turn is not None:
        move = choose_move(state, "easy" if state.turn else "master", 0, seed=1)
        verdicts.append(assess(state, move, 0))
        state = state.play(move)
    # Alone it takes 32 moves, and two masters who hold each other up take about twice that.
    assert all(32 < moves < 80 for moves in verdicts[0].to_go)
    assert all(each.to_go[0] < each.to_go[1] for each in verdicts[20:])
    assert verdicts[-1].to_go[0] == 0
    masters, easys = (sum(each.cost for each in verdicts[seat::2]) for seat in (0, 1))
    assert easys > 3 * masters


@pytest.mark.parametrize("seed", range(20))
def test_any_move_at_any_table_gets_a_sound_verdict(seed):
    chance = Random(seed)
    state = scattered(any_options(chance.choice), chance, spread=8)
    move = chance.choice(state.legal_moves())
    verdict = assess(state, move, 0.005)
    distances = state.play(move).facts()["distances"]
    assert [moves >= 1 for moves in verdict.to_go] == [left > 0 for left in distances]
    assert verdict.cost >= 0
    assert verdict.better in (set(state.legal_moves()) - {move} if verdict.cost else {None})


def test_a_verdict_does_not_depend_on_the_clock_or_on_what_was_searched_before(monkeypatch):
    state, turns = new_game("diamond", {"preset": "ten"}), []
    while state.turn is not None:
        turns.append((state, choose_move(state, "normal", seed=1)))
        state = state.play(turns[-1][1])
    turns = turns[::5]
    quiet = [assess(state, move, 0.01) for state, move in turns]

    choose_move(turns[0][0], "master", 0)
    ticks = itertools.count()
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    assert [assess(state, move, 0.01) for state, move in turns] == quiet
