import pickle
import subprocess
import sys
from collections import Counter
from functools import reduce
from random import Random

import pytest

from bench.puzzles import proof
from hopstar_engine import new_game
from hopstar_engine.puzzles.collection import LESSONS, by_id, entries, lesson_of

PUZZLES = [by_id(id) for id in entries()]


def after(state, moves):
    return reduce(lambda state, move: state.play(move), moves, state)


def sample(kind, count, longest=99):
    fitting = [puzzle for puzzle in PUZZLES if puzzle.kind == kind and puzzle.par <= longest]
    return [pytest.param(puzzle, id=puzzle.id) for puzzle in Random(0).sample(fitting, count)]


def test_there_are_a_thousand_puzzles_and_every_kind_has_every_grade():
    grades = Counter((puzzle.kind, min(max(puzzle.rating // 400, 1), 4)) for puzzle in PUZZLES)
    assert len(PUZZLES) >= 1000
    assert len(grades) == 3 * 4
    assert min(grades.values()) >= 15


def test_the_greedy_move_fails_in_at_least_a_third_of_each_kind():
    counts = Counter((entry.kind, entry.is_greedy) for entry in entries().values())
    assert all(2 * counts[kind, False] > counts[kind, True] for kind, _ in counts)


def test_every_solution_plays_and_meets_its_par():
    for puzzle in PUZZLES:
        start = new_game("diamond", puzzle.options, puzzle.position)
        end = after(start, puzzle.solution)
        assert (start.turn, start.position) == (0, puzzle.position)
        if puzzle.kind == "finish":
            assert (end.reason, end.places, len(puzzle.solution)) == ("finished", (1,), puzzle.par)
        else:
            assert len(puzzle.solution) == 1
            assert puzzle.par == (len(end.path) - 1 if puzzle.kind == "chain" else 1)


def test_no_puzzle_is_another_or_its_mirror_image():
    def images(puzzle):
        rows = puzzle.position.split()[0].replace("c", "b").replace("C", "B").split("/")
        return puzzle.kind, frozenset([tuple(rows), tuple(row[::-1] for row in rows)])

    assert len(set(map(images, PUZZLES))) == len(PUZZLES)


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", sample("finish", 12))
def test_a_plain_search_finds_no_finish_under_par(puzzle):
    assert not list(proof.finishes(proof.start_of(puzzle), puzzle.par - 1))


@pytest.mark.parametrize("puzzle", sample("finish", 5, longest=3))
def test_the_plain_search_does_find_a_finish_in_par(puzzle):
    assert list(puzzle.solution) in proof.finishes(proof.start_of(puzzle), puzzle.par)


@pytest.mark.parametrize("puzzle", sample("chain", 12))
def test_the_longest_chain_that_the_referee_accepts_is_par(puzzle):
    assert proof.most_hops(proof.start_of(puzzle)) == puzzle.par


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", sample("best", 4))
def test_the_best_move_stands_out_at_another_depth(puzzle):
    assert proof.holds(entries()[puzzle.id])


def test_the_lessons_show_each_way_of_moving():
    def shape(puzzle):
        start = proof.start_of(puzzle)
        (move,) = puzzle.solution
        end = start.play(move)
        has_king_moved = start.position.find("A") != end.position.find("A")
        rows = [ord(hole[0]) for hole in end.path]
        return has_king_moved, len(rows) - 1, min(rows[0] - rows[1], 3)

    shapes = {lesson_of(puzzle.id): shape(puzzle) for puzzle in PUZZLES if lesson_of(puzzle.id)}
    assert shapes.keys() == set(LESSONS)
    assert shapes["step"] == (False, 1, 1)
    assert shapes["hop"] == (False, 1, 2)
    assert shapes["chain"][:2] == (False, 2)
    assert shapes["king_jump"] == (True, 1, 3)


def test_an_unknown_id_finds_nothing():
    assert by_id("nonsense") is None


def test_a_caller_cannot_spoil_the_stored_puzzle():
    by_id(PUZZLES[0].id).options["players"] = 6
    assert by_id(PUZZLES[0].id) == PUZZLES[0] == pickle.loads(pickle.dumps(PUZZLES[0]))


def test_using_puzzles_loads_neither_numba_nor_numpy():
    code = """
import datetime, sys
from hopstar_engine.puzzles import collection, daily, practice, races, solution_after
assert not collection.entries.cache_info().misses
for day in (1, 2, 3):
    puzzle = daily(datetime.date(2027, 1, day))
    assert solution_after(puzzle, puzzle.solution) == ()
assert races.best_known("ten")
assert not {"numba", "numpy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
