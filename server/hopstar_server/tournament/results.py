"""A tournament's tables, and what each seat at one has scored."""

from typing import Literal

from msgspec import Struct

System = Literal["round_robin", "swiss", "arena"]
Odd = Literal["cpu", "bye"]
"""What becomes of the people who do not fill a table."""
Seats = tuple[str | None, ...]
"""Seat 0 moves first, None is a CPU, and a table of one player is a bye."""

AHEAD, LEVEL = 2, 1


class Table(Struct, frozen=True):
    round: int
    players: Seats
    places: tuple[int, ...] | None = None
    """None while in play. Places may be shared, as in (1, 2, 2). A bye needs none."""
    forfeits: tuple[int, ...] = ()
    """Seats whose people never came or walked away: they are last, and score nothing."""

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def in_play(self) -> bool:
        return self.places is None and not self.is_bye


def taken(system: System, table_size: int, table: Table, seat: int) -> list[tuple[str | None, int]]:
    """Each opponent of a seat, with the points taken from them. A bye's opponents are None."""
    if table.is_bye:
        return [(None, 0 if table.forfeits else bye_share(system))] * (table_size - 1)
    return [
        (opponent, _against(table, seat, other))
        for other, opponent in enumerate(table.players)
        if other != seat and not table.in_play
    ]


def scored(system: System, table_size: int, table: Table, seat: int) -> int:
    return sum(points for _, points in taken(system, table_size, table, seat))


def bye_share(system: System) -> int:
    # A Swiss bye goes to somebody who is behind. A round robin's may fall to a leader and not to
    # their rival, so it is worth an average game.
    return AHEAD if system == "swiss" else LEVEL


def _against(table: Table, seat: int, other: int) -> int:
    if table.places is None or seat in table.forfeits:
        return 0
    if other in table.forfeits or table.places[seat] < table.places[other]:
        return AHEAD
    return LEVEL if table.places[seat] == table.places[other] else 0
