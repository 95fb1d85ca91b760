"""The Swiss system: people meet others with about their own score."""

from collections.abc import Sequence
from random import Random

from hopstar_server.tournament.history import History
from hopstar_server.tournament.results import Odd, Seats
from hopstar_server.tournament.seating import seat, shuffled

# A gap in score weighs this much against `History.seat_clash`.
GAP = 2
LOW_SCORE = 10**6
NEWCOMER = 10**10


def rounds_needed(table_size: int, count: int) -> int:
    """Enough to leave one person who has won every game, and for a crowd at three one more."""
    rounds = 1
    while table_size**rounds < count:
        rounds += 1
    # A game of three has more luck in it, but a small field would run out of new opponents.
    rounds += table_size == 3 and count > 15
    without_repeats = max(1, (count - 1) // (table_size - 1))
    return min(max(3, rounds), without_repeats)


def pair(odd: Odd, players: Sequence[str], history: History, random: Random) -> list[Seats]:
    def odd_cost(player: str) -> int:
        # A latecomer has the lowest score, but came to play and has not earned a free win.
        return LOW_SCORE * history.points[player] + NEWCOMER * (player not in history.last)

    line = by_score(players, history, random)
    return seat(line, odd, history, random, lambda a, b: mismatch(history, a, b), odd_cost)


def by_score(players: Sequence[str], history: History, random: Random) -> list[str]:
    return sorted(shuffled(players, random), key=lambda player: -history.points[player])


def mismatch(history: History, one: str, other: str) -> int:
    gap = history.points[one] - history.points[other]
    return GAP * gap * gap + history.seat_clash(one, other)
