"""Compares the archive, and each player's list of games, with the stored logs.

Like `checker`, it imports nothing of the server or the client.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from bench.chaos.checker import HEADER_BYTES, Finding, Kind, Log, decode, last_event, moves_in

Entries = Sequence[bytes]
Summary = Mapping[str, Any]


class Archived(NamedTuple):
    """A room's rows. `places` has the place of each player who is listed in it."""

    tip: tuple[int, bytes]
    summary: Summary
    entries: Entries | None
    places: Mapping[str, int | None]


def read_archive(db: Any) -> dict[str, Archived]:
    """`db` is a connection of either driver."""
    logs = {
        room: msgspec.msgpack.decode(zlib.decompress(packed))
        for room, packed in db.execute("SELECT room, log FROM logs")
    }
    places: dict[str, dict[str, int | None]] = defaultdict(dict)
    for room, player, place in db.execute("SELECT room, player, place FROM members WHERE listed"):
        places[room][player] = place
    return {
        room: Archived((seq, head), json.loads(summary), logs.get(room), places[room])
        for room, seq, head, summary in db.execute("SELECT room, seq, head, summary FROM games")
    }


def finished(stored: Mapping[str, Entries]) -> dict[str, Log]:
    logs = {room: decode(entries) for room, entries in stored.items()}
    return {room: log for room, log in logs.items() if last_event(log, "ended")}


def check_archive(stored: Mapping[str, Entries], archive: Mapping[str, Archived]) -> list[Finding]:
    # A room's code is the tables' key, so a second copy of a game can only be under another code.
    findings = [
        Finding("archived twice", room, "the archive has a game that the store has not")
        for room in sorted(archive.keys() - stored.keys())
    ]
    for room, log in sorted(finished(stored).items()):
        found = _in_rows(archive.get(room), stored[room], log)
        findings += [Finding(kind, room, detail) for kind, detail in found]
    return findings


def check_lists(
    stored: Mapping[str, Entries], lists: Mapping[str, Sequence[Summary]]
) -> list[Finding]:
    """`lists` has every page of `games` for each player, spectators among them."""
    logs, findings = finished(stored), []
    expected = Counter((room, player) for room, log in logs.items() for player in _places(log))
    listed = Counter[tuple[str, str]]()
    for player, rows in lists.items():
        for row in rows:
            room = row["room"]
            # A game that never ended is a finding already.
            if room in logs or room not in stored:
                listed[room, player] += 1
            if room in logs and (field := _wrong_field(row, logs[room])):
                findings.append(Finding("listed wrongly", room, f"{player} has another {field}"))
    for room, player in sorted({*expected, *listed}):
        if (times := listed[room, player]) != expected[room, player]:
            detail = f"{player} has it {times} times, not {expected[room, player]}"
            findings.append(Finding("listed wrongly", room, detail))
    return findings


def _in_rows(rows: Archived | None, entries: Entries, log: Log) -> Iterator[tuple[Kind, str]]:
    if rows is None or rows.entries is None:
        yield "not archived", "the game has ended, and the archive has no log of it"
    elif list(rows.entries) != list(entries):
        yield "archived wrongly", f"its {len(rows.entries)} entries are not the log's {len(log)}"
    elif rows.tip != (len(entries), entries[-1][:HEADER_BYTES]):
        yield "archived wrongly", "its row was made from another end than the log's"
    elif field := _wrong_field(rows.summary, log):
        yield "archived wrongly", f"its summary has another {field} than the log"
    elif rows.places != _places(log):
        yield "archived wrongly", "it has other players or places than the log"


def _wrong_field(summary: Summary, log: Log) -> str | None:
    ended = last_event(log, "ended")
    expected = {
        "status": "ended",
        "game": log[0].event["game"],
        "ply": len(moves_in(log)),
        **{name: ended[name] for name in ("position", "places", "reason")},
    }
    return next((name for name, value in expected.items() if summary[name] != value), None)


def _places(log: Log) -> dict[str, int]:
    """Nobody in a chaos run has two seats."""
    seats = zip(
        last_event(log, "opened", "seated")["seats"],
        last_event(log, "ended")["places"],
        strict=True,
    )
    return {seat["player"]: place for seat, place in seats if seat.get("player")}
