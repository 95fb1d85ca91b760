"""Compares the archive's tournaments with the stored logs, the players' calls and the last pages.

Like `checker`, it imports nothing of the server or the client. Its points are from the manual.
"""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bench.chaos.checker import Finding, Log, last_event
from bench.chaos.journal import Call

Page = Mapping[str, Any]

# Each node has its own estimate of the store's clock.
_SKEW_MS = 250


class Pairing(NamedTuple):
    """`players` has None for a CPU. A bye has no room."""

    round: int
    room: str | None
    players: list[str | None]
    places: list[int] | None
    forfeits: list[int]


class Held(NamedTuple):
    """A tournament's rows."""

    system: str
    table_size: int
    wait_ms: int
    status: str
    pairings: list[Pairing]


def read_tournaments(db: Any) -> dict[str, Held]:
    """`db` is a connection of either driver."""
    entrants = db.execute("SELECT tournament, number, player FROM entrants")
    players = {(code, number): player for code, number, player in entrants}
    held = {}
    for code, status, text in db.execute("SELECT tournament, status, terms FROM tournaments"):
        terms = json.loads(text)
        held[code] = Held(terms["system"], terms["table_size"], terms["wait_ms"], status, [])
    for code, round, room, seats, places, forfeits in db.execute(
        "SELECT tournament, round, room, seats, places, forfeits FROM pairings ORDER BY round"
    ):
        seated = [number and players[code, number] for number in json.loads(seats)]
        result = json.loads(places or "null"), json.loads(forfeits)
        held[code].pairings.append(Pairing(round, room, seated, *result))
    return held


def rooms_of_tournaments(logs: Mapping[str, Log]) -> dict[str, str]:
    """Each room that says it is a tournament's, and which."""
    settings = {room: log[0].event["settings"] for room, log in logs.items()}
    return {room: one["tournament"] for room, one in settings.items() if one.get("tournament")}


def check_tournaments(
    logs: Mapping[str, Log],
    held: Mapping[str, Held],
    pages: Mapping[str, Page | None],
    calls: Iterable[Call],
) -> list[Finding]:
    """`pages` has every tournament that was made, with its page if it was seen to end."""
    findings = list(_in_rooms(logs, held, calls))
    for code in sorted({*held, *pages}):
        one, page = held.get(code), pages.get(code)
        if not one:
            findings.append(Finding("lost", code, "the archive has no such tournament"))
        elif code not in pages:
            findings.append(Finding("doubled", code, "no organiser was told of this tournament"))
        else:
            findings += [*_in_rounds(code, one), *_in_time(one, logs), *_in_tables(one, logs)]
            if page and one.status == "ended":
                findings += _in_points(code, one, page)
            else:
                findings.append(Finding("stuck", code, "the tournament was not seen to end"))
    return findings


def _in_rooms(
    logs: Mapping[str, Log], held: Mapping[str, Held], calls: Iterable[Call]
) -> Iterator[Finding]:
    tables = [(code, table) for code, one in held.items() for table in one.pairings]
    expected = Counter((table.room, code) for code, table in tables if table.room)
    found = Counter(rooms_of_tournaments(logs).items())
    for room, code in sorted(found - expected):
        yield Finding("stray room", room, f"no table of {code} has it")
    for room, code in expected - found:
        yield Finding("no room", room, f"a table of {code} has no room of its own")
    seats = {(player, code, table.room) for code, table in tables for player in table.players}
    for call in sorted(set(calls) - seats):
        yield Finding("paired twice", call.room, f"{call.player} was called to no table of theirs")


def _in_rounds(code: str, one: Held) -> Iterator[Finding]:
    seats = Counter((table.round, player) for table in one.pairings for player in table.players)
    for (round, player), times in seats.items():
        if player and times > 1:
            yield Finding("paired twice", code, f"{player} has {times} seats in round {round}")


def _in_time(one: Held, logs: Mapping[str, Log]) -> Iterator[Finding]:
    """An arena's rounds overlap, so there it takes the clock to tell."""
    games = defaultdict(list)
    for table in one.pairings:
        if table.room and table.room in logs:
            for player in filter(None, table.players):
                games[player].append(table.room)
    for player, rooms in games.items():
        for earlier, later in itertools.pairwise(rooms):
            opened_at = logs[later][0].event["starts_at"] - one.wait_ms
            ended = last_event(logs[earlier], "ended")
            if not ended or ended["at"] > opened_at + _SKEW_MS:
                yield Finding("paired twice", later, f"{player} was still playing in {earlier}")


def _in_tables(one: Held, logs: Mapping[str, Log]) -> Iterator[Finding]:
    for table in one.pairings:
        if not table.room or not (log := logs.get(table.room)):
            continue
        if [seat.get("player") for seat in log[0].event["seats"]] != table.players:
            yield Finding("paired twice", table.room, "its room was opened for other players")
        result = last_event(log, "ended").get("places"), _forfeits(log)
        if (table.places, table.forfeits) != result:
            detail = f"the table has {table.places, table.forfeits}, and its log {result}"
            yield Finding("scored wrongly", table.room, detail)


def _forfeits(log: Log) -> list[int]:
    return sorted(entry.event["seat"] for entry in log if entry.event.get("change") == "forfeit")


def _in_points(code: str, one: Held, page: Page) -> Iterator[Finding]:
    earned = Counter[str]()
    for table in one.pairings:
        for seat, player in enumerate(table.players):
            if player:
                earned[player] += _points(one, table, seat)
    shown: Sequence[Page] = page["standings"]
    points = {row["player"]: row["points"] for row in shown}
    for player in sorted({*earned, *points}):
        if points.get(player) != earned[player]:
            detail = f"{player} has {points.get(player)} points, and earned {earned[player]}"
            yield Finding("scored wrongly", code, detail)
    if any(above["points"] < below["points"] for above, below in itertools.pairwise(shown)):
        yield Finding("scored wrongly", code, "the standings are not in order of points")


def _points(one: Held, table: Pairing, seat: int) -> int:
    if not table.room:
        return (2 if one.system == "swiss" else 1) * (one.table_size - 1)
    if not table.places or seat in table.forfeits:
        return 0
    own = table.places[seat]
    return sum(
        2 if other in table.forfeits or own < place else own == place
        for other, place in enumerate(table.places)
        if other != seat
    )
