"""Who sits with whom next, under any of the systems."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from hopstar_server.tournament import arena, round_robin, swiss
from hopstar_server.tournament.history import History
from hopstar_server.tournament.results import Odd, Seats, System, Table
from hopstar_server.tournament.schedules import schedule
from hopstar_server.tournament.seating import shuffled

MAX_PLAYERS: dict[System, int] = {"round_robin": 40, "swiss": 512, "arena": 512}


def rounds_needed(system: System, table_size: int, count: int, odd: Odd = "cpu") -> int:
    """For a round robin, to meet everybody; for a Swiss, a sensible number; for an arena, 0."""
    _check(system, table_size, count)
    if system == "round_robin":
        return max(1, len(schedule(table_size, odd, count)))
    return swiss.rounds_needed(table_size, count) if system == "swiss" else 0


def pair(
    system: System,
    table_size: int,
    odd: Odd,
    field: Sequence[str],
    available: Collection[str],
    tables: Sequence[Table],
    round: int,
    seed: str,
    *,
    starters: int | None = None,
    waited: Mapping[str, float] | None = None,
    apart: Collection[tuple[str, str]] = (),
) -> list[Seats]:
    """The tables of round `round`, counted from 1. The same arguments give the same tables.

    `field` is everybody who has entered, in order of entry and with those who have left, and
    `available` those of them who can be seated now. A round robin's schedule is for the first
    `starters` of the field, or for all of it. An arena needs the seconds that each has `waited`,
    and alone may leave somebody unseated. The two of a pair in `apart` never share a table.
    """
    present = set(available)
    players = [player for player in field if player in present]
    _check(system, table_size, len(players))
    if round < 1:
        raise ValueError(f"rounds are counted from 1, not from {round}")
    history = History(system, table_size, tables, apart)
    random = Random(f"{seed} {round}")
    if system == "swiss":
        return swiss.pair(odd, players, history, random)
    if system == "arena":
        others_playing = any(table.in_play for table in tables)
        return arena.pair(odd, players, waited or {}, others_playing, history, random)
    drawn = shuffled(field[:starters], Random(seed))
    _check(system, table_size, len(drawn))
    return round_robin.pair(odd, drawn, players, round, history, random)


def _check(system: System, table_size: int, count: int) -> None:
    if table_size not in (2, 3):
        raise ValueError(f"a table seats 2 or 3, not {table_size}")
    if count > MAX_PLAYERS[system]:
        raise ValueError(f"{system} takes up to {MAX_PLAYERS[system]} players, not {count}")
