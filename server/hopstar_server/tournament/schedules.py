"""Round robins for a steady field, whose players are numbered from 0."""

from functools import cache
from random import Random

from hopstar_server.tournament.history import History
from hopstar_server.tournament.results import Odd, Table
from hopstar_server.tournament.seating import seat, shuffled

Round = tuple[tuple[int | None, ...], ...]


@cache
def schedule(table_size: int, odd: Odd, count: int) -> tuple[Round, ...]:
    if count < 2:
        return ()
    return _berger(odd, count) if table_size == 2 else _threes(odd, count)


def _berger(odd: Odd, count: int) -> tuple[Round, ...]:
    """All but one stand in a circle that turns. Starts alternate as nearly as they can."""
    circle = count - 1 + count % 2
    pivot = circle if circle < count else None
    rounds = []
    for turn in range(circle):
        centre = turn * (circle + 1) // 2 % circle
        across = [((centre + k) % circle, (centre - k) % circle) for k in range(1, circle // 2 + 1)]
        last = (pivot, centre) if turn % 2 else (centre, pivot)
        rounds.append((*across, (centre,) if pivot is None and odd == "bye" else last))
    return tuple(rounds)


def _threes(odd: Odd, count: int) -> tuple[Round, ...]:
    players, random = [str(number) for number in range(count)], Random(0)
    tables: list[Table] = []
    rounds: list[Round] = []
    while len(rounds) < count:
        history = History("round_robin", 3, tables)
        if all(len(history.met[player]) == count - 1 for player in players):
            break
        made = seat(shuffled(players, random), odd, history, random, lambda a, b: 0)
        tables += [Table(len(rounds), seats) for seats in made]
        rounds.append(tuple(tuple(None if p is None else int(p) for p in seats) for seats in made))
    return tuple(rounds)
