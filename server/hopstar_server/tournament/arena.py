"""An arena: whoever is free is seated, unless a short wait may bring new opponents."""

from collections.abc import Mapping, Sequence
from random import Random

from hopstar_server.tournament.history import History
from hopstar_server.tournament.results import Odd, Seats
from hopstar_server.tournament.seating import REPEAT, seat, shuffled
from hopstar_server.tournament.swiss import by_score, mismatch

PATIENCE = 20.0
"""Seconds after which the same opponents again, or a CPU, are better than waiting."""

JUST_MET = 100 * REPEAT


def pair(
    odd: Odd,
    free: Sequence[str],
    waited: Mapping[str, float],
    others_playing: bool,
    history: History,
    random: Random,
) -> list[Seats]:
    def can_wait(players: Sequence[str | None]) -> bool:
        return others_playing and all(waited.get(p, 0) < PATIENCE for p in players if p)

    def just_met(one: str, other: str) -> bool:
        return other in history.last.get(one, ()) and one in history.last.get(other, ())

    def cost(one: str, other: str) -> int:
        return JUST_MET * just_met(one, other) + mismatch(history, one, other)

    def is_rematch(seats: Seats) -> bool:
        return all(set(history.last.get(p, ())) == set(seats) for p in seats if p)

    queue = sorted(shuffled(free, random), key=lambda player: -waited.get(player, 0))
    whole = len(queue) - len(queue) % history.table_size
    if odd == "bye" or can_wait(queue[whole:]):
        queue = queue[:whole]
    tables = seat(by_score(queue, history, random), odd, history, random, cost)
    games = [seats for seats in tables if len(seats) > 1]
    return [seats for seats in games if not (is_rematch(seats) and can_wait(seats))]
