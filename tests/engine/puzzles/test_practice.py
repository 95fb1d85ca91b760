from datetime import date, timedelta
from random import Random

import pytest

from hopstar_engine.puzzles import daily
from hopstar_engine.puzzles.collection import LESSONS, entries, lesson_of
from hopstar_engine.puzzles.practice import FIRST_RATING, next_puzzle, rating_after, streak_of

TODAY = date(2027, 2, 27)


def days(*offsets):
    return [TODAY + timedelta(offset) for offset in offsets]


def test_a_newcomer_gets_the_lessons_in_order_and_an_expert_does_not():
    seen = []
    for _ in range(len(LESSONS) + 1):
        seen.append(next_puzzle(FIRST_RATING, seen, None, TODAY, Random(0)).id)
    assert list(map(lesson_of, seen)) == [*LESSONS, None]
    assert not lesson_of(next_puzzle(1500, (), None, TODAY, Random(0)).id)


@pytest.mark.parametrize("rating", range(700, 2001, 300))
def test_practice_is_a_little_easier_than_the_rating(rating):
    chosen = [next_puzzle(rating, (), "chain", TODAY, Random(seed)) for seed in range(10)]
    assert all(-200 <= puzzle.rating - rating <= 0 for puzzle in chosen)
    assert len({puzzle.id for puzzle in chosen}) > 1


def test_practice_repeats_nothing_until_it_must_and_spoils_no_coming_day():
    soon = {daily(day).id for day in days(*range(-1, 31))}
    others = {entry.id for entry in entries().values() if entry.kind == "best"} - soon
    seen, chance = set(), Random(0)
    for _ in range(len(others) + 5):
        puzzle = next_puzzle(1200, seen, "best", TODAY, chance)
        assert puzzle.id not in seen or seen == others
        seen.add(puzzle.id)
    assert seen == others


@pytest.mark.parametrize("skill", [500, 1000, 1500, 2000])
def test_the_rating_finds_a_solvers_skill_within_forty_puzzles(skill):
    chance, results, seen = Random(skill), [], set()
    for _ in range(40):
        puzzle = next_puzzle(rating_after(results), seen, None, TODAY, chance)
        seen.add(puzzle.id)
        odds = 10 ** ((puzzle.rating - skill) / 400)
        results.append((puzzle.rating, chance.random() < 1 / (1 + odds)))
    assert abs(rating_after(results) - skill) < 250


def test_a_puzzle_far_too_hard_costs_nothing_and_the_rating_has_a_floor():
    assert rating_after([(2400, False)]) == FIRST_RATING
    assert rating_after([(400, False)] * 100) == 300


def test_a_streak_is_the_latest_run_of_days():
    assert streak_of([]) == (0, None, 0)
    assert streak_of(days(3, 0, 1, 2, 2, 5, 6)) == (2, *days(6), 4)
