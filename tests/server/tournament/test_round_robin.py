from collections import Counter
from itertools import chain, combinations
from math import comb
from random import Random

import pytest

from bench.pairing import entrants, meetings, people, repeats, seat_spread, tournament
from hopstar_server.tournament.pairing import MAX_PLAYERS
from hopstar_server.tournament.results import Table
from hopstar_server.tournament.schedules import schedule

EACH_KIND = pytest.mark.parametrize(
    ("size", "odd"), [(2, "cpu"), (2, "bye"), (3, "cpu"), (3, "bye")]
)


def round_robin(size, odd, count, available=None, rounds=None):
    return list(chain(*tournament("round_robin", size, odd, count, "", rounds, available)))


def odd_turns(tables):
    return Counter(
        p for table in tables if table.is_bye or None in table.players for p in people(table)
    )


@EACH_KIND
def test_every_schedule_lets_all_meet_and_shares_out_seats_and_odd_turns(size, odd):
    for count in range(size, MAX_PLAYERS["round_robin"] + 1):
        rounds = schedule(size, odd, count)
        for tables in rounds:
            assert sorted(p for seats in tables for p in seats if p is not None) == [*range(count)]
        tables = [Table(1, seats) for seats in chain(*rounds)]
        assert len(meetings(tables)) == comb(count, 2)
        assert max(meetings(tables).values()) <= (1 if size == 2 else 2 if count > 8 else 3)
        sat = Counter(pair for t in tables if not t.is_bye for pair in enumerate(t.players))
        for player in range(count):
            turns = [sat[seat, player] for seat in range(size)]
            assert max(turns) - min(turns) <= 1
        turns = [odd_turns(tables)[player] for player in range(count)]
        two_cpus = (size, odd, count % 3) == (3, "cpu", 1)
        assert max(turns) - min(turns) <= 1 + two_cpus


@pytest.mark.parametrize(("size", "count"), [(2, 7), (2, 12), (3, 9), (3, 15)])
def test_a_steady_field_meets_exactly_once(size, count):
    tables = round_robin(size, "bye", count)
    assert (len(meetings(tables)), repeats(tables)) == (comb(count, 2), 0)
    assert seat_spread(tables) <= 1


@pytest.mark.parametrize("count", [8, 11])
def test_nobody_starts_or_follows_three_times_running(count):
    games = round_robin(2, "cpu", count)
    for player in entrants(count):
        seats = "".join(str(t.players.index(player)) for t in games if player in t.players)
        assert "000" not in seats
        assert "111" not in seats


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("size", "odd"), [(2, "cpu"), (2, "bye")])
def test_those_who_never_miss_a_round_all_meet(size, odd, seed):
    random, steady, flighty = Random(seed), entrants(12)[:8], entrants(12)[8:]
    tables = round_robin(
        size, odd, 12, lambda _: steady + random.sample(flighty, random.randrange(5))
    )
    assert set(map(frozenset, combinations(steady, 2))) <= set(meetings(tables))


def test_two_whose_opponents_are_away_play_each_other_and_the_other_tables_stand():
    planned = [table.players for table in round_robin(2, "bye", 8, rounds=1)]
    (away, one), (gone, other) = planned[:2]
    here = [player for player in entrants(8) if player not in (away, gone)]
    made = [table.players for table in round_robin(2, "bye", 8, lambda _: here, rounds=1)]
    assert made[:2] == planned[2:]
    assert set(made[2]) == {one, other}


def test_a_cpu_takes_a_leavers_place_at_three_and_the_rest_meet_as_planned():
    tables = round_robin(3, "cpu", 9, lambda _: entrants(8))
    assert (len(meetings(tables)), repeats(tables)) == (comb(8, 2), 0)


def test_a_latecomer_to_an_odd_field_takes_the_place_of_the_bye():
    tables = round_robin(2, "bye", 7, lambda n: entrants(7 if n == 1 else 8))
    assert (len(meetings(tables)), repeats(tables)) == (comb(8, 2) - 1, 0)


@EACH_KIND
@pytest.mark.parametrize("late", [1, 2, 3])
def test_latecomers_meet_the_field_and_not_only_the_cpu_or_each_other(size, odd, late):
    tables = round_robin(size, odd, 12, lambda n: entrants(12 if n == 1 else 12 + late), rounds=5)
    for player in entrants(12 + late)[12:]:
        assert odd_turns(tables)[player] <= 2
        assert sum(player in two for two in meetings(tables)) >= 3 * (size - 1)


def test_a_round_beyond_the_schedule_makes_up_for_what_was_missed():
    def here(round):
        return entrants(6) if round > 1 else []

    tables = round_robin(2, "bye", 6, here, rounds=6)
    assert (len(meetings(tables)), repeats(tables)) == (comb(6, 2), 0)
