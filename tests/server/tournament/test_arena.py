from itertools import count
from random import Random

import pytest

from bench.pairing import entrants, people, played
from hopstar_server.tournament.arena import PATIENCE
from hopstar_server.tournament.pairing import pair
from hopstar_server.tournament.results import Table


def over(players):
    return Table(1, tuple(players), tuple(range(1, len(players) + 1)))


def seated(size, odd, *tables, busy=True, **waited):
    tables += (Table(1, tuple("xyz"[:size])),) if busy else ()
    made = pair("arena", size, odd, "abcdefxyz", waited, tables, 2, "", waited=waited)
    return sorted("".join(sorted(player or "-" for player in seats)) for seats in made)


@pytest.mark.parametrize("odd", ["cpu", "bye"])
@pytest.mark.parametrize("table", ["ab", "abc"])
def test_a_table_that_has_just_played_waits_a_little_for_others(odd, table):
    assert seated(len(table), odd, over(table), **dict.fromkeys(table, 19)) == []
    assert seated(len(table), odd, over(table), **dict.fromkeys(table, 20)) == [table]


def test_nobody_waits_when_no_game_is_in_play():
    assert seated(2, "cpu", over("ab"), busy=False, a=0, b=0) == ["ab"]
    assert seated(3, "cpu", busy=False, a=0, b=0) == ["-ab"]


def test_two_tables_that_are_free_mix_by_score():
    assert seated(2, "cpu", over("ab"), over("cd"), a=0, b=0, c=5, d=5) == ["ac", "bd"]


def test_one_new_face_is_enough_at_three():
    assert seated(3, "cpu", over("abc"), a=1, b=1, c=0, d=5) == ["abd"]


def test_whoever_has_waited_longest_is_seated_first():
    assert seated(2, "bye", a=300, b=0, c=2) == ["ac"]


def test_somebody_alone_gets_a_cpu_in_the_end_and_never_a_bye():
    assert seated(2, "cpu", a=19) == []
    assert seated(2, "cpu", a=20) == ["-a"]
    assert seated(2, "bye", a=300) == []


@pytest.mark.parametrize("size", [2, 3])
def test_with_cpus_nobody_waits_past_their_patience_in_a_whole_arena(size):
    random, field, tick = Random(size), entrants(11), 5
    free_at, tables, ends = dict.fromkeys(field, 0), [], {}
    for round, now in zip(count(1), range(0, 900, tick)):
        for at in [at for at, end in ends.items() if end <= now]:
            tables[at] = played(tables[at].round, tables[at].players, random)
            del ends[at]
        waited = {player: now - since for player, since in free_at.items() if since <= now}
        assert max(waited.values(), default=0) <= PATIENCE
        for seats in pair("arena", size, "cpu", field, waited, tables, round, "", waited=waited):
            end = ends[len(tables)] = now + tick * random.randrange(12, 36)
            tables.append(Table(round, seats))
            for player in people(tables[-1]):
                del waited[player]
                free_at[player] = end
    assert all(sum(player in table.players for table in tables) >= 5 for player in field)
