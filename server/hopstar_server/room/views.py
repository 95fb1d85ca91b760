"""A room and its events as watchers see them, with everything private left out."""

from hopstar_protocol import events as wire
from hopstar_protocol import notices
from hopstar_protocol.values import Listing
from hopstar_server.room import deadlines, events, names
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room


def snapshot(code: str, mark: str, room: Room) -> wire.Snapshot:
    played, ended = room.moves.forwards(), room.ended
    return wire.Snapshot(
        room=code,
        seq=room.seq,
        mark=mark,
        game=room.opened.game,
        options=room.opened.options,
        status=room.status,
        seats=room.seats,
        host=room.host,
        settings=room.settings,
        start=room.opened.first.position,
        moves=tuple(each.move for each in played),
        covered=tuple(each.ply - 1 for each in played if each.covered),
        ply=room.moves.ply,
        turn=room.turn,
        position=room.last.position,
        last=room.last,
        places=ended.places if ended else None,
        reason=ended.reason if ended else None,
        clocks=room.clocks,
        offer=room.offer,
        starts_at=room.starts_at,
        ended_at=ended.at if ended else None,
        rematch=room.rematch,
    )


def moved(code: str, seq: int, mark: str, event: events.Moved) -> wire.Moved:
    return wire.Moved(
        code,
        seq,
        mark,
        event.seat,
        event.ply,
        event.move,
        event.path,
        event.position,
        event.turn,
        event.finished,
        event.facts,
        event.covered,
        event.clocks,
    )


def message(code: str, seq: int, mark: str, event: events.Event, room: Room) -> wire.Event:
    """`room` is as it is now: it may have been made public since the event."""
    head = code, seq, mark
    match event:
        case events.Moved():
            return moved(code, seq, mark, event)
        case events.Seated():
            seats = names.screened(room.settings, event.seats)
            return wire.Seated(*head, seats, event.host, event.change, event.seat, event.finished)
        case events.Configured():
            if event.hint:
                return wire.Noted(*head)
            return wire.Configured(*head, event.settings)
        case events.Started():
            return wire.Started(*head, event.turn, event.position, event.clocks)
        case events.Timed():
            return wire.Timed(*head, event.clocks)
        case events.Offered():
            return wire.Offered(*head, event.offer, event.outcome)
        case events.Undone():
            return wire.Undone(*head, event.seat, event.ply)
        case events.Ended():
            return wire.Ended(
                *head, event.places, event.reason, event.position, event.at, event.clocks
            )
        case events.Rematched():
            return wire.Rematched(*head, event.next)
        case events.Opened() | events.Admission() | events.KeyIssued():
            return wire.Noted(*head)


def legal(room: Room) -> wire.Legal:
    """With what the game adds, such as the Diamond Game's hops."""
    if room.turn is None:
        return {"ply": room.moves.ply, "moves": ()}
    state = room.game()
    return state.guides() | {"ply": room.moves.ply, "moves": state.legal_moves()}


def presence(
    code: str, room: Room, env: Environment, watching: int, spread: bool = False
) -> notices.Presence:
    connected, covered = [], []
    for number, seat in enumerate(room.seats):
        since = deadlines.covered_from(room, number, env)
        if since is not None and since <= env.now:
            covered.append(number)
        if seat.player and seat.kind != "open" and seat.player not in env.away:
            connected.append(number)
    return notices.Presence(code, tuple(connected), tuple(covered), watching, spread)


def listing(code: str, room: Room, watching: int) -> Listing | None:
    if not room.settings.public or room.settings.locked or room.status == "ended":
        return None
    game, options, clock = room.opened.game, room.opened.options, room.settings.clock
    return Listing(code, game, options, room.status, room.seats, clock, room.moves.ply, watching)
