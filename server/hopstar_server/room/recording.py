"""A room's log as a game record."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

from hopstar_engine.games import find_game
from hopstar_engine.record import Record
from hopstar_protocol.values import Frame, Seat
from hopstar_server.room import coaching, events, state


def of_log(
    log: Sequence[tuple[events.Event, int]], utc_offset_minutes: int = 0
) -> tuple[Record, tuple[Frame, ...]]:
    """The record and the frames of the moves that stand, from each event and its time."""
    (opened, opened_at), *rest = log
    assert isinstance(opened, events.Opened)
    room, frames = state.begin(opened, opened_at), [opened.first]
    for event, at in rest:
        room = state.apply(room, event, at)
        if isinstance(event, events.Moved):
            frames.append(room.last)
        del frames[room.moves.ply + 1 :]
    zone = timezone(timedelta(minutes=utc_offset_minutes))
    record = Record(
        game=opened.game,
        options=opened.options,
        start=opened.first.position,
        moves=tuple(frame.move for frame in frames if frame.move),
        players=tuple(map(_label, room.seats)),
        covered=frozenset(ply for ply, frame in enumerate(frames[1:]) if frame.covered),
        places=room.ended.places if room.ended else None,
        reason=room.ended.reason if room.ended else None,
        date=datetime.fromtimestamp(opened_at / 1000, zone).date().isoformat(),
        colors=find_game(opened.game).sides or tuple(seat.color for seat in room.seats),
        hinted=coaching.hinted_plies(room.hints, frames),
    )
    return record, tuple(frames)


def _label(seat: Seat) -> str:
    if seat.kind == "cpu" and not seat.player:
        return f"CPU ({seat.level})"
    return f"{seat.name or ''} (bot)".lstrip() if seat.bot else seat.name or ""
