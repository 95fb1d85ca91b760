"""A round robin follows its schedule, and mends it around whoever is missing or new."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from hopstar_server.tournament.history import History
from hopstar_server.tournament.results import Odd, Seats
from hopstar_server.tournament.schedules import schedule
from hopstar_server.tournament.seating import REPEAT, seat, shuffled

# Two who are to meet in a later round had better wait for it.
EARLY = 10**3
# Two who are to meet now do so if all else is equal, or else even at the price of repeats.
LIKELY = -(10**6)
FIRM = -4 * REPEAT


def pair(
    odd: Odd,
    starters: Sequence[str],
    players: Sequence[str],
    round: int,
    history: History,
    random: Random,
) -> list[Seats]:
    """`starters` are those for whom the schedule was made, in its order."""
    rounds = [
        [
            tuple(None if number is None else starters[number] for number in table)
            for table in tables
        ]
        for tables in schedule(history.table_size, odd, len(starters))
    ]
    planned = rounds[round - 1] if round <= len(rounds) else []
    past = _meetings([seats for tables in rounds[: round - 1] for seats in tables])
    met = {(one, other) for one in history.met for other in history.met[one]}
    is_allowed = all(map(history.allows, planned))
    if planned and is_allowed and set(players) == set(starters) and met <= past:
        return planned
    due = _meetings(planned) - met
    later = _meetings([seats for tables in rounds[round:] for seats in tables])
    # Were the planned tables kept, latecomers would meet nobody but each other.
    has_latecomers = not set(players) <= set(starters)

    def stands(seats: Seats) -> bool:
        can_sit = all(player in players for player in seats) and history.allows(seats)
        return can_sit and bool(_meetings([seats]) & due)

    def cost(one: str, other: str) -> int:
        if (one, other) in due:
            return LIKELY if has_latecomers else FIRM
        return EARLY * ((one, other) in later) + history.seat_clash(one, other)

    kept = [] if has_latecomers else [seats for seats in planned if stands(seats)]
    free = [player for player in players if not any(player in seats for seats in kept)]
    return [*kept, *seat(shuffled(free, random), odd, history, random, cost)]


def _meetings(tables: Sequence[Seats]) -> set[tuple[str, str]]:
    """Both ways round."""
    pairs = [(a, b) for seats in tables for a, b in combinations(seats, 2) if a and b]
    return {*pairs, *((b, a) for a, b in pairs)}
