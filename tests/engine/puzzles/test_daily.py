import hashlib
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import mean

import pytest

from hopstar_engine.puzzles import daily

CYCLE = 756
MONDAY = date(2027, 1, 4)
DAYS = [daily(MONDAY + timedelta(days)) for days in range(CYCLE + 2)]


def test_no_puzzle_comes_twice_in_two_years():
    assert len({puzzle.id for puzzle in DAYS[:CYCLE]}) == CYCLE


def test_any_three_days_have_all_three_kinds():
    assert all(len({puzzle.kind for puzzle in DAYS[at : at + 3]}) == 3 for at in range(CYCLE))


@pytest.mark.parametrize("kind", ["finish", "chain", "best"])
def test_each_weekday_is_harder_than_the_one_before(kind):
    ratings = [[p.rating for p in DAYS[day::7] if p.kind == kind] for day in range(7)]
    for earlier, later in pairwise(ratings):
        assert max(earlier) <= min(later)
        assert mean(earlier) < mean(later)


@pytest.mark.parametrize("day", [date.min, date(1999, 12, 31), date(2028, 2, 29), date.max])
def test_every_date_has_a_puzzle_for_its_weekday(day):
    assert daily(day) in DAYS[day.weekday() :: 7]


def test_the_time_of_day_makes_no_difference():
    assert daily(datetime(2027, 1, 4, 23, 59)) == daily(MONDAY)


def test_text_is_not_a_date():
    with pytest.raises(TypeError, match="date, not a str"):
        daily("2027-01-04")


def test_no_day_has_changed_its_puzzle():
    """People's streaks and shared results name days, so this digest must never be updated."""
    text = "".join(f"{p.id} {p.kind} {p.options} {p.position} {p.par}" for p in DAYS)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3d579f7f9956c2cf"
