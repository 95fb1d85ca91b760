"""Between a tournament's record and the pure pairing and standings. It runs off the event loop."""

import hashlib
from collections.abc import Collection, Sequence
from typing import cast

from hopstar_protocol.codes import make_code
from hopstar_server.archive.tournament_rows import Entrant, Pairing, Record, Round
from hopstar_server.tournament import pairing, standings
from hopstar_server.tournament.results import Odd, System, Table


def pair(
    record: Record, ready: Collection[Entrant], apart: Sequence[tuple[int, int]], now: int
) -> Round:
    """The next round. The pairing knows an entrant by their number, which never changes."""
    system, size, odd = system_of(record), record.terms.table_size, cast(Odd, record.terms.odd)
    number, everybody = record.paired + 1, record.entrants.values()
    starters = [one for one in everybody if one.starter] if record.paired else list(ready)
    field = dict.fromkeys(str(one.number) for one in (*starters, *everybody))
    waited = {str(one.number): (now - one.free_at) / 1000 for one in ready}
    tables = pairing.pair(
        *(system, size, odd, list(field), waited, results(record), number, record.secret),
        starters=len(starters),
        waited=waited,
        apart=[(str(one), str(other)) for one, other in apart],
    )
    first = len(record.pairings) + 1 if record.is_arena else 1
    pairings = [
        _table(record, number, position, tuple(int(one) if one else None for one in seats))
        for position, seats in enumerate(tables, first)
    ]
    rounds = record.rounds or pairing.rounds_needed(system, size, len(starters), odd)
    return Round(number, rounds or None, pairings)


def rank(record: Record) -> list[standings.Standing]:
    size, players = record.terms.table_size, [str(one.number) for one in listed(record)]
    return standings.standings(system_of(record), size, players, results(record))


def listed(record: Record) -> list[Entrant]:
    """Those in the standings. A stranger who is removed before they have played leaves no name."""
    played = {number for table in record.pairings for number in table.seats}
    unlisted = ("gone",) if record.club else ("gone", "removed")
    everybody = record.entrants.values()
    return [one for one in everybody if one.number in played or one.status not in unlisted]


def results(record: Record) -> list[Table]:
    return [
        Table(one.round, tuple(str(n) if n else None for n in one.seats), one.places, one.forfeits)
        for one in record.pairings
        if one.round <= record.round
    ]


def system_of(record: Record) -> System:
    return cast(System, record.terms.system)


def _table(record: Record, round: int, number: int, seats: tuple[int | None, ...]) -> Pairing:
    if len(seats) == 1:
        return Pairing(round, number, None, seats, places=(1,))
    name = f"{record.tournament} {record.secret} {round} {number}"
    return Pairing(round, number, make_code(hashlib.sha256(name.encode()).digest()), seats)
