"""What all the systems share: from the cost of each meeting to tables, CPUs and byes."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from hopstar_server.tournament.history import History
from hopstar_server.tournament.matching import cheapest_tables
from hopstar_server.tournament.results import Odd, Seats

# Each outweighs all below it. A system's own costs are smaller still, or multiples of REPEAT.
APART = 10**20
TWO_CPUS = 10**18
REPEAT = 10**15
ODD_TURN = 10**12


def shuffled(players: Iterable[str], random: Random) -> list[str]:
    # Of all that `Random` does, only `random` is promised to be the same in every Python.
    return sorted(players, key=lambda _: random.random())


def seat(
    line: Sequence[str],
    odd: Odd,
    history: History,
    random: Random,
    cost: Callable[[str, str], int],
    odd_cost: Callable[[str], int] = lambda _: 0,
) -> list[Seats]:
    """Seats everybody in `line`, where neighbours should suit each other. Byes come last.

    `cost` is that of two people's meeting, and `odd_cost` that of giving one a CPU or a bye.
    """
    size = history.table_size

    def left_over(player: str) -> int:
        return ODD_TURN * history.odd_turns[player] + odd_cost(player)

    # Two byes are not a table, so at tables of three the matching cannot choose them.
    byes = sorted(line, key=left_over)[: len(line) % size] if (odd, size) == ("bye", 3) else []
    places: list[str | None] = [player for player in line if player not in byes]
    places += [None] * (-len(places) % size)

    def meeting(a: int, b: int) -> int:
        one, other = places[a], places[b]
        if (one, other) in history.apart:
            return APART
        if one is not None and other is not None:
            return REPEAT * history.met[one].get(other, 0) ** 2 + cost(one, other)
        alone = other if one is None else one
        return TWO_CPUS if alone is None else left_over(alone)

    games = []
    for indices in cheapest_tables(len(places), size, meeting, random):
        group = tuple(sorted((places[index] for index in indices), key=lambda _: random.random()))
        for part in _parted(group, history):
            if odd == "bye" and None in part:
                byes += [player for player in part if player is not None]
            else:
                games.append(history.in_seat_order(part))
    return [*games, *((player,) for player in byes)]


def _parted(group: Seats, history: History) -> list[Seats]:
    """If no matching kept two people apart, their table becomes two or three, with empty seats."""
    if history.allows(group):
        return [group]
    parts: list[Seats] = []
    for player in filter(None, group):
        at = next((at for at, part in enumerate(parts) if history.allows((*part, player))), None)
        if at is None:
            parts.append((player,))
        else:
            parts[at] += (player,)
    return [(*part, *[None] * (len(group) - len(part))) for part in parts]
