from collections import Counter
from itertools import chain, combinations

import pytest

from bench.pairing import entrants, meetings, people, repeats, seat_spread, tournament
from hopstar_server.tournament.pairing import pair
from hopstar_server.tournament.results import Table


def beat(round, *players):
    return Table(round, players, tuple(range(1, len(players) + 1)))


def next_round(size, odd, field, *tables):
    return pair("swiss", size, odd, field, field, tables, 1 + max(t.round for t in tables), "")


def splits(players, size):
    if not players:
        yield []
        return
    for others in combinations(players[1:], size - 1):
        rest = [player for player in players[1:] if player not in others]
        yield from ([(players[0], *others), *tables] for tables in splits(rest, size))


def test_winners_meet_winners_and_whoever_followed_now_starts():
    first = beat(1, "a", "b"), Table(1, ("c", "d"), (2, 1))
    assert next_round(2, "bye", "abcd", *first) == [("d", "a"), ("b", "c")]


def test_at_three_each_place_meets_its_like():
    made = next_round(3, "cpu", "abcdefghi", beat(1, *"abc"), beat(1, *"def"), beat(1, *"ghi"))
    assert ["".join(sorted(seats)) for seats in made] == ["adg", "beh", "cfi"]


@pytest.mark.parametrize(("size", "count", "rounds"), [(2, 8, 7), (3, 6, 3), (3, 9, 5)])
@pytest.mark.parametrize("seed", "abc")
def test_no_split_of_the_field_would_have_repeated_less(size, count, rounds, seed):
    def staleness(split):
        return sum(met[frozenset(two)] ** 2 for seats in split for two in combinations(seats, 2))

    met = Counter()
    for tables in tournament("swiss", size, "cpu", count, seed, rounds):
        least = min(map(staleness, splits(entrants(count), size)))
        assert staleness(table.players for table in tables) == least
        met += meetings(tables)


@pytest.mark.parametrize(("size", "count"), [(2, 13), (2, 91), (3, 22), (3, 32)])
@pytest.mark.parametrize("odd", ["cpu", "bye"])
def test_a_tournament_has_no_repeat_no_second_odd_turn_and_even_starts(size, count, odd):
    tables = list(chain(*tournament("swiss", size, odd, count)))
    short = [table for table in tables if table.is_bye or None in table.players]
    assert repeats(tables) == 0
    assert set(Counter(player for table in short for player in people(table)).values()) == {1}
    assert all(seat_spread(tables, seat) <= 2 for seat in range(size))


def test_the_bye_goes_to_the_lowest_scorer_who_has_not_had_one():
    tables = beat(1, "a", "b"), Table(1, ("c",)), beat(2, "a", "c"), Table(2, ("b",))
    assert next_round(2, "bye", "abc", *tables)[-1] == ("a",)
    tables = beat(1, "a", "b"), Table(1, ("c", "d"), (1, 1)), Table(1, ("e",))
    assert next_round(2, "bye", "abcde", *tables)[-1] == ("b",)


@pytest.mark.parametrize(("size", "last"), [(2, "b"), (3, "c")])
def test_a_latecomer_gets_a_game_and_not_the_bye(size, last):
    first = "abc"[:size]
    assert next_round(size, "bye", first + "z", beat(1, *first))[-1] == (last,)
