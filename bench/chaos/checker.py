"""Compares the clients' journals with the stored logs.

It imports nothing of the server or the client, so that it cannot share a mistake with them.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from redis import Redis

from bench.chaos.journal import Journal, Shown
from hopstar_engine import IllegalMove, new_game

Kind = Literal[
    "lost",
    "doubled",
    "reordered",
    "illegal",
    "stuck",
    "not archived",
    "archived twice",
    "archived wrongly",
    "listed wrongly",
    "paired twice",
    "stray room",
    "no room",
    "scored wrongly",
    "error",
]

HEADER_BYTES = 10


class Finding(NamedTuple):
    kind: Kind
    room: str
    detail: str


class Stored(NamedTuple):
    """An entry of a log. `key` is that of the request that caused it."""

    key: bytes | None
    event: dict[str, Any]


Log = Sequence[Stored]


def read_entries(primaries: Iterable[str]) -> dict[str, list[bytes]]:
    stored: dict[str, Any] = {}
    for url in primaries:
        with Redis.from_url(url) as redis:
            for name in redis.scan_iter("hopstar:{*}:log", count=1000):
                room = name.decode().removeprefix("hopstar:{").removesuffix("}:log")
                stored[room] = redis.lrange(name, 0, -1)
    return stored


def decode(entries: Iterable[bytes]) -> Log:
    decoded = (msgspec.msgpack.decode(entry[HEADER_BYTES:]) for entry in entries)
    return [Stored(key, event) for _, key, event in decoded]


def moves_in(log: Log) -> list[dict[str, Any]]:
    return [entry.event for entry in log if entry.event["type"] == "moved"]


def last_event(log: Log, *types: str) -> dict[str, Any]:
    return next((entry.event for entry in reversed(log) if entry.event["type"] in types), {})


def check(
    logs: Mapping[str, Log], journals: Iterable[Journal], may_be_unseen: Container[str] = ()
) -> list[Finding]:
    """Every game is expected to have been played to its end, with no takeback."""
    by_room = defaultdict(list)
    for journal in journals:
        by_room[journal.room].append(journal)
    findings = []
    for room in sorted({*logs, *by_room}):
        log = logs.get(room)
        if not log:
            findings.append(Finding("lost", room, "the room has no log"))
        elif room not in by_room and room not in may_be_unseen:
            findings.append(Finding("doubled", room, "no client was told of this room"))
        else:
            findings.extend(Finding(kind, room, detail) for kind, detail in _in_log(log))
            findings.extend(
                Finding(kind, room, f"{journal.client} {detail}")
                for journal in by_room[room]
                for kind, detail in (*_in_order(journal, log), *_in_content(journal, log))
            )
    return findings


def _in_log(log: Log) -> Iterator[tuple[Kind, str]]:
    for key, times in Counter(entry.key for entry in log).items():
        if key and times > 1:
            yield "doubled", f"the request {key.hex()} took effect {times} times"
    plies = [moved["ply"] for moved in moves_in(log)]
    if len(set(plies)) < len(plies):
        yield "doubled", f"the log has ply {Counter(plies).most_common(1)[0][0]} twice"
    elif plies != sorted(plies):
        yield "reordered", "the log's plies are out of order"
    elif plies != list(range(len(plies))):
        yield "lost", "the log skips a ply"
    elif fault := _first_illegal(log):
        yield "illegal", fault
    if not any(entry.event["type"] == "ended" for entry in log):
        yield "stuck", f"the game stands at ply {len(plies)}"


def _first_illegal(log: Log) -> str | None:
    opened = log[0].event
    state = new_game(opened["game"], opened["options"], opened["first"]["position"])
    for moved in moves_in(log):
        where = f"{moved['move']} at ply {moved['ply']}"
        if moved["seat"] != state.turn:
            return f"{where} was made out of turn"
        try:
            state = state.play(moved["move"])
        except IllegalMove as error:
            return f"{where}: {error}"
        if moved["position"] != (state.settle() if moved["turn"] is None else state).position:
            return f"{where} does not lead to the stored position"
    return None


def _in_order(journal: Journal, log: Log) -> Iterator[tuple[Kind, str]]:
    last, told = 0, set[int]()
    for heard in journal.heard:
        if isinstance(heard, Shown):
            if heard.seq < last:
                yield "lost", f"was taken back from event {last} to {heard.seq}"
                told.clear()
            last = heard.seq
            continue
        if heard.seq in told:
            yield "doubled", f"got event {heard.seq} again"
        elif heard.seq != last + 1:
            yield "reordered", f"got event {heard.seq} after {last}"
        last = max(last, heard.seq)
        told.add(heard.seq)
    # A rematch is offered after the end, when some have left.
    end = max(seq for seq, entry in enumerate(log, 1) if entry.event["type"] != "rematched")
    if last < end:
        yield "stuck", f"stayed at event {last} of {end}"


def _in_content(journal: Journal, log: Log) -> Iterator[tuple[Kind, str]]:
    moves = tuple(moved["move"] for moved in moves_in(log))
    for heard in journal.heard:
        if heard.seq > len(log):
            yield "lost", f"saw event {heard.seq}, and the log ends at {len(log)}"
        elif isinstance(heard, Shown):
            if heard.moves != moves[: len(moves_in(log[: heard.seq]))]:
                yield "lost", f"was shown other moves than the log has up to event {heard.seq}"
        else:
            event = log[heard.seq - 1].event
            if (heard.ply, heard.move) != (event.get("ply"), event.get("move")):
                yield "lost", f"saw {heard.move} as event {heard.seq}, which the log does not"
    for ply, move in journal.acknowledged:
        if moves[ply : ply + 1] != (move,):
            yield "lost", f"had an ok for {move} at ply {ply}, which is not in the log"
