"""What a tournament does next, as pure functions of its record, the time and who is connected."""

from collections.abc import Collection, Container
from typing import Literal, NamedTuple

from hopstar_server.archive.tournament_rows import Entrant, Record

BREAK_MS = 8000
"""Between rounds, to read the standings."""
REST_MS = 5000
"""Between an arena's games, to see the result."""
PATIENCE_MS = 600_000
"""How long a round that is due waits for enough players."""
FORGOTTEN_MS = 14 * 86_400_000
ARENA_TABLES = 10_000

_LOOK_MS = 2000
# A club's round waits this much longer for one whose page is reloading.
_GRACE_MS = 4000
_LAST_CALL_MS = 30_000


class Step(NamedTuple):
    """`at` is when to look again, if the step leaves the tournament as it is."""

    action: Literal["sleep", "pair", "wait_for_players", "wait_for_organiser", "close", "end"]
    at: int = 0


def next_step(record: Record, ready: Collection[Entrant], now: int) -> Step:
    """`ready` is as `available` gives it."""
    forgotten_at, playing = record.active_at + FORGOTTEN_MS, bool(record.in_play())
    if record.closing:
        return Step("sleep", record.visit_at) if playing else Step("end")
    if now >= forgotten_at:
        return Step("close")
    if record.status == "waiting" or record.paused:
        return Step("sleep", forgotten_at)
    if record.ends_at:
        return _in_arena(record, record.ends_at, ready, now)
    if playing:
        return Step("sleep", forgotten_at)
    if record.paired >= (record.rounds or 0) or len(record.active()) < fewest(record):
        return Step("end")
    if not record.terms.auto_rounds or record.waiting_for == "organiser":
        return Step("sleep", forgotten_at)
    return _between_rounds(record, ready, now)


def fewest(record: Record) -> int:
    """The fewest people for a round."""
    return record.terms.table_size if record.terms.odd == "bye" else 2


def available(record: Record, here: Container[str], barred: Container[int] = ()) -> list[Entrant]:
    """Those who could be paired, were their games over."""
    # Whoever came by a link has asked to play, and has until their table's start to sit down.
    trusted = not (record.club or record.is_arena)
    return [
        one
        for one in record.active()
        if one.number not in barred
        if one.player in here or (trusted and one.status == "in")
    ]


def free(record: Record, ready: Collection[Entrant], now: int) -> list[Entrant]:
    """Those whom an arena can seat now."""
    playing = {number for table in record.in_play() for number in table.seats}
    played = {number for table in record.pairings for number in table.seats}
    idle = [one for one in ready if one.number not in playing]
    rested = [one for one in idle if one.number not in played or now >= one.free_at + REST_MS]
    # With no game in play the pairing waits for nobody, and so would seat the same people again.
    return rested if playing or len(rested) == len(idle) else []


def next_round_at(record: Record) -> int | None:
    """When the next round starts by itself, if that is what the tournament is waiting for."""
    is_held = record.paused or record.waiting_for or not record.terms.auto_rounds
    return record.active_at + BREAK_MS if is_between_rounds(record) and not is_held else None


def is_between_rounds(record: Record) -> bool:
    is_going = record.status == "playing" and not record.closing
    return is_going and record.paired < (record.rounds or 0) and not record.in_play()


def _between_rounds(record: Record, ready: Collection[Entrant], now: int) -> Step:
    due_at = record.active_at + BREAK_MS
    if now < due_at:
        return Step("sleep", due_at)
    is_late = now >= due_at + PATIENCE_MS
    if record.club and is_late:
        return Step("wait_for_organiser")
    last = {number for one in record.pairings if one.round == record.paired for number in one.seats}
    expected = {one.number for one in record.active() if record.club and one.number in last}
    missing = expected - {one.number for one in ready}
    if missing and now < due_at + _GRACE_MS:
        return Step("sleep", min(now + _LOOK_MS, due_at + _GRACE_MS))
    # A class that has gone to lunch must not lose its rounds to the first two who come back.
    may_miss = 0 if record.waiting_for else len(expected) // 2
    if len(ready) >= fewest(record) and len(missing) <= may_miss:
        return Step("pair", now + _LOOK_MS)
    if is_late:
        return Step("end")
    return Step("sleep", now + _LOOK_MS) if record.waiting_for else Step("wait_for_players")


def _in_arena(record: Record, ends_at: int, ready: Collection[Entrant], now: int) -> Step:
    is_full = len(record.pairings) >= ARENA_TABLES
    if now >= ends_at or (is_full and not record.in_play()):
        return Step("close")
    last_call_at = ends_at - min(_LAST_CALL_MS, (record.terms.duration_ms or 0) // 10)
    if now >= last_call_at or is_full:
        return Step("sleep", ends_at)
    return Step("pair" if free(record, ready, now) else "sleep", min(now + _LOOK_MS, ends_at))
