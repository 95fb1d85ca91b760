"""What holds for every system."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.pairing import entrants, people, tournament
from hopstar_server.tournament.pairing import MAX_PLAYERS, pair, rounds_needed
from hopstar_server.tournament.results import Table
from tests.support.paths import ROOT


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(
    system=st.sampled_from(["round_robin", "swiss"]),
    size=st.sampled_from([2, 3]),
    odd=st.sampled_from(["cpu", "bye"]),
    starters=st.integers(0, 11),
    rounds=st.lists(st.lists(st.sampled_from(entrants(13)), unique=True), min_size=1, max_size=5),
)
def test_everybody_available_is_seated_once_whoever_comes_and_goes(
    system, size, odd, starters, rounds
):
    rounds = [[player for player in entrants(13) if player not in away] for away in rounds]
    made = tournament(system, size, odd, starters, "", len(rounds), lambda n: rounds[n - 1])
    for here, tables in zip(rounds, made, strict=True):
        assert Counter(player for table in tables for player in people(table)) == Counter(here)
        assert all(people(table) for table in tables)
        assert all(table.is_bye or len(table.players) == size for table in tables)
        byes = sum(table.is_bye for table in tables)
        cpus = sum(table.players.count(None) for table in tables)
        assert (byes, cpus) == ((len(here) % size, 0) if odd == "bye" else (0, -len(here) % size))


def test_another_process_makes_the_same_tables():
    program = """
from bench.pairing import entrants, tournament
for system in "round_robin", "swiss", "arena":
    for size in 2, 3:
        print(list(tournament(system, size, "cpu", 13, "s", 3, lambda n: entrants(15)[n:])))
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) for _ in range(2)
    )
    assert b"Table(round=3" in first
    assert first == second


@pytest.mark.parametrize("system", MAX_PLAYERS)
def test_the_seed_decides_the_draw_and_the_order_of_the_available_does_not(system):
    field = entrants(12)
    mixed = Random(1).sample(field, 12)
    tables = pair(system, 2, "cpu", field, field, [], 1, "one")
    assert tables == pair(system, 2, "cpu", field, mixed, [], 1, "one")
    assert tables != pair(system, 2, "cpu", field, field, [], 1, "two")


@pytest.mark.parametrize("system", MAX_PLAYERS)
def test_one_left_over_from_threes_makes_two_tables_with_a_cpu_each(system):
    field = entrants(4)
    tables = pair(system, 3, "cpu", field, field, [], 1, "")
    assert [seats.count(None) for seats in tables] == [1, 1]


def test_a_table_in_play_already_counts_as_a_meeting():
    tables = [
        Table(1, ("a", "b")),
        Table(1, ("c", "d")),
        Table(2, ("a", "c")),
        Table(2, ("b", "d")),
    ]
    made = pair("swiss", 2, "cpu", "abcd", "abcd", tables, 3, "")
    assert sorted(map(sorted, made)) == [["a", "d"], ["b", "c"]]


@pytest.mark.parametrize(
    ("system", "size", "count", "round", "cause"),
    [
        ("round_robin", 2, 41, 1, "up to 40 players, not 41"),
        ("swiss", 3, 513, 1, "up to 512 players, not 513"),
        ("arena", 4, 8, 1, "2 or 3, not 4"),
        ("swiss", 2, 8, 0, "counted from 1"),
    ],
)
def test_a_refusal_names_the_limit(system, size, count, round, cause):
    with pytest.raises(ValueError, match=cause):
        pair(system, size, "cpu", entrants(count), entrants(count), [], round, "")


@pytest.mark.parametrize(
    ("system", "size", "rounds"),
    [
        ("round_robin", 2, {2: 1, 5: 5, 6: 5, 40: 39}),
        ("round_robin", 3, {2: 1, 3: 1, 6: 5, 9: 4, 12: 7, 15: 7, 27: 13, 39: 19}),
        ("swiss", 2, {2: 1, 4: 3, 12: 4, 32: 5, 400: 9}),
        ("swiss", 3, {3: 1, 12: 3, 30: 5, 400: 7}),
        ("arena", 2, {12: 0}),
    ],
)
def test_rounds_needed(system, size, rounds):
    assert {count: rounds_needed(system, size, count) for count in rounds} == rounds


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    system=st.sampled_from(["round_robin", "swiss", "arena"]),
    size=st.sampled_from([2, 3]),
    odd=st.sampled_from(["cpu", "bye"]),
    count=st.integers(2, 7),
    apart=st.lists(st.permutations(entrants(7)).map(lambda order: tuple(order[:2])), max_size=12),
)
def test_those_who_are_kept_apart_never_meet_and_still_get_a_turn(system, size, odd, count, apart):
    field, tables = entrants(count), []
    for round in 1, 2, 3:
        new = pair(system, size, odd, field, field, tables, round, "seed", apart=apart)
        assert not any(set(both) <= set(seats) for both in apart for seats in new)
        assert all(len(seats) in (1, size) for seats in new)
        if (system, odd) != ("arena", "bye"):
            assert sorted(player for seats in new for player in seats if player) == sorted(field)
        tables += [Table(round, seats, (1,) * len(seats)) for seats in new]


def test_a_repeat_is_better_than_splitting_a_table_to_keep_two_apart():
    a, b, c, d = field = entrants(4)
    tables = [Table(1, seats, (1, 1)) for seats in ((a, c), (b, d), (a, d), (b, c))]
    new = pair("swiss", 2, "cpu", field, field, tables, 2, "seed", apart=[(a, b)])
    assert len(new) == 2
    assert {a, b} not in map(set, new)
