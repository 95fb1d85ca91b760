from random import Random

import pytest

from bench.puzzles import proof
from hopstar_engine import IllegalMove
from hopstar_engine.puzzles import Puzzle, solution_after
from hopstar_engine.puzzles.collection import by_id, entries
from tests.engine.diamond.boards import arrange

PUZZLES = [by_id(id) for id in entries()]
SHORT = Random(0).sample([p for p in PUZZLES if p.kind == "finish" and p.par == 3], 5)


def made_up(kind, solution, par=1):
    """The piece on i5 can hop round a triangle either way, or straight to g5."""
    state = arrange({"a": "i5", "b": "h5 h6 g6"}, preset="kingless")
    fields = {"options": state.options, "position": state.position, "solution": (solution,)}
    return Puzzle(id="made-up", kind=kind, par=par, rating=0, **fields)


def test_any_chain_of_par_hops_solves_a_chain_puzzle():
    puzzle = made_up("chain", "i5-g5-g7", par=2)
    assert solution_after(puzzle, []) == ("i5-g5-g7",)
    assert solution_after(puzzle, ["i5-g7-g5"]) == ()
    assert solution_after(puzzle, ["i5-g7"]) is None


def test_a_step_is_not_a_hop():
    assert solution_after(made_up("chain", "i5-g5"), ["i5-i6"]) is None


def test_any_path_to_the_same_hole_is_the_best_move():
    puzzle = made_up("best", "i5-g5")
    assert solution_after(puzzle, ["i5-g7-g5"]) == ()
    assert solution_after(puzzle, ["i5-g7"]) is None


def test_an_illegal_move_is_refused_with_its_reason():
    with pytest.raises(IllegalMove) as refusal:
        solution_after(made_up("chain", "i5-g5-g7", par=2), ["i5-g5-g7-i5"])
    assert refusal.value.reason == "revisit"


def test_more_moves_than_par_fail_without_being_played():
    assert solution_after(SHORT[0], [*SHORT[0].solution, *["nonsense"] * 100_000]) is None


@pytest.mark.parametrize("puzzle", SHORT, ids=lambda puzzle: puzzle.id)
def test_an_attempt_can_meet_par_just_when_a_plain_search_says_so(puzzle):
    lines = list(proof.finishes(proof.start_of(puzzle), puzzle.par))
    for line in lines:
        state = proof.start_of(puzzle)
        for made, played in enumerate(line):
            for move in state.legal_moves():
                attempt = [*line[:made], move]
                rests = [tuple(one[made + 1 :]) for one in lines if one[: made + 1] == attempt]
                assert solution_after(puzzle, attempt) in (rests or [None])
            state = state.play(played)
