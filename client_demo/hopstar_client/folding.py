"""How each event changes a snapshot."""

from typing import Any

from msgspec.structs import replace

from hopstar_protocol import events
from hopstar_protocol.values import Frame


def fold(state: events.Snapshot, event: events.Event) -> events.Snapshot:
    """The snapshot that the server would send after this event."""
    return replace(state, seq=event.seq, mark=event.mark, **_changes(state, event))


def _changes(state: events.Snapshot, event: events.Event) -> dict[str, Any]:
    match event:
        case events.Moved():
            return _after_move(state, event)
        case events.Seated():
            last = replace(state.last, finished=event.finished or state.last.finished)
            return {"seats": event.seats, "host": event.host, "last": last}
        case events.Configured():
            return {"settings": event.settings}
        case events.Started():
            return {
                "status": "playing",
                "turn": event.turn,
                "start": event.position,
                "position": event.position,
                "last": replace(state.last, position=event.position, turn=event.turn),
                "clocks": event.clocks,
                "starts_at": None,
            }
        case events.Timed():
            return {"clocks": event.clocks}
        case events.Offered():
            return {"offer": event.offer}
        case events.Ended():
            return {
                "status": "ended",
                "turn": None,
                "position": event.position,
                "last": replace(
                    state.last, position=event.position, turn=None, finished=event.places
                ),
                "places": event.places,
                "reason": event.reason,
                "clocks": event.clocks,
                "offer": None,
                "ended_at": event.at,
            }
        case events.Rematched():
            return {"rematch": event.next}
        case _:
            return {}


def _after_move(state: events.Snapshot, event: events.Moved) -> dict[str, Any]:
    frame = Frame(
        position=event.position,
        turn=event.turn,
        finished=event.finished,
        facts=event.facts,
        seat=event.seat,
        move=event.move,
        path=event.path,
        covered=event.covered,
    )
    return {
        "moves": (*state.moves, event.move),
        "covered": (*state.covered, event.ply) if event.covered else state.covered,
        "ply": event.ply + 1,
        "turn": event.turn,
        "position": event.position,
        "last": frame,
        "clocks": event.clocks,
    }
