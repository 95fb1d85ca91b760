import pytest

from hopstar_server.tournament.results import Table
from hopstar_server.tournament.standings import POINTS, TIE_BREAKS, Points, standings


def beat(*players):
    return Table(1, players, tuple(range(1, len(players) + 1)))


def rows(system, *tables, size=2, players="abcd"):
    return {row.player: row for row in standings(system, size, players, tables)}


def tie_break(system, name, row):
    return row.tie_breaks[TIE_BREAKS[system].index(name)]


@pytest.mark.parametrize(
    ("places", "forfeits", "points"),
    [
        ((1, 2), (), [2, 0]),
        ((1, 1), (), [1, 1]),
        ((2, 3, 1), (), [2, 0, 4]),
        ((1, 2, 2), (), [4, 1, 1]),
        ((1, 1, 3), (), [3, 3, 0]),
        ((1, 1, 1), (), [2, 2, 2]),
        ((1, 2), (0,), [0, 2]),
        ((1, 1), (0, 1), [0, 0]),
        ((1, 2, 3), (0,), [0, 4, 2]),
        (None, (), [0, 0]),
    ],
)
def test_two_points_for_each_opponent_behind_and_one_for_each_level(places, forfeits, points):
    players = tuple("abc"[: len(points)])
    table = rows("swiss", Table(1, players, places, forfeits), size=len(points))
    assert [table[player].points for player in players] == points


@pytest.mark.parametrize(
    ("system", "size", "stated"),
    [
        ("swiss", 2, Points((2, 0), draw=1, bye=2)),
        ("swiss", 3, Points((4, 2, 0), draw=2, bye=4)),
        ("round_robin", 2, Points((2, 0), draw=1, bye=1)),
        ("round_robin", 3, Points((4, 2, 0), draw=2, bye=2)),
    ],
)
def test_a_bye_scores_as_stated_and_is_neither_a_game_nor_a_win(system, size, stated):
    assert POINTS[system, size] == stated
    row = rows(system, Table(1, ("a",)), size=size)["a"]
    assert (row.points, row.played, row.wins) == (stated.bye, 0, 0)


def test_a_forfeit_is_a_game_only_for_whoever_stayed():
    table = rows("swiss", Table(1, ("a", "b"), (1, 2), forfeits=(0,)))
    assert [(table[p].played, table[p].wins) for p in "ab"] == [(0, 0), (1, 1)]


def test_a_shared_first_place_is_not_a_win():
    assert rows("arena", Table(1, ("a", "b", "c"), (1, 1, 3)), size=3)["a"].wins == 0


def test_those_who_are_equal_in_everything_share_a_rank_in_order_of_entry():
    table = rows("swiss", beat("d", "a"), beat("b", "c"))
    assert [(p, row.rank) for p, row in table.items()] == [("b", 1), ("d", 1), ("a", 3), ("c", 3)]


def test_a_round_robin_puts_the_winner_of_their_own_game_first():
    games = "ba", "ac", "ad", "bc", "db", "cd"
    table = rows("round_robin", *(beat(*game) for game in games))
    assert [(p, row.points) for p, row in table.items()] == [("b", 4), ("a", 4), ("c", 2), ("d", 2)]
    assert table["b"].tie_breaks == (2, 2 * 4 + 2 * 2, 2)


def test_a_swiss_puts_first_whoever_had_the_harder_opponents():
    table = rows("swiss", beat("a", "c"), beat("b", "d"), beat("d", "c"))
    assert list(table)[:3] == ["b", "d", "a"]
    assert [tie_break("swiss", "buchholz", table[p]) for p in "bda"] == [2, 2, 0]


@pytest.mark.parametrize("odd_turn", [beat("a", None), Table(1, ("a",))])
def test_a_cpu_or_a_bye_counts_as_an_opponent_as_good_as_the_player(odd_turn):
    assert tie_break("swiss", "buchholz", rows("swiss", odd_turn, beat("a", "b"))["a"]) == 4


def test_somebody_who_was_removed_has_no_row_but_still_counts_for_their_opponents():
    table = rows("swiss", beat("z", "a"), players="a")
    assert list(table) == ["a"]
    assert tie_break("swiss", "buchholz", table["a"]) == 2
