"""Taking a person out of a room, and out of its history."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from hopstar_protocol.values import Seat
from hopstar_server.room import events, play, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import NO_HOST, Room

_BLANK = "erased-"


def is_blank(player: str) -> bool:
    return player.startswith(_BLANK)


def mentioned(log: Iterable[events.Event]) -> set[str]:
    """Everybody whose id is anywhere in these events, blanks among them."""
    players: set[str] = set()
    for event in log:
        if isinstance(event, events.Opened | events.Seated):
            players.update(seat.player for seat in event.seats if seat.player)
            players.add(event.host)
        if isinstance(event, events.Opened):
            players.update(event.removed)
        if isinstance(event, events.Opened | events.Admission):
            players.update(event.barred, event.guests)
    return players - {NO_HOST}


def withdraw(room: Room, players: Collection[str], env: Environment) -> list[events.Event]:
    """Leave or resign one seat that these players still hold, so that nobody waits for it."""
    for number, seat in enumerate(room.seats):
        if seat.player is None or seat.player not in players:
            continue
        # A tournament's table goes on waiting for them, and then counts a forfeit.
        if room.status == "waiting" and not room.settings.tournament:
            return seating.leave(room, seat.player, env)
        if room.status == "playing" and room.last.finished[number] is None:
            return play.retire(room, number, "resigned", env.now, env)
    return []


def has_others(room: Room, players: Collection[str]) -> bool:
    """Whether anybody else would miss this room."""
    people = room.host, *(seat.player for seat in room.seats)
    others = any(one and one not in players and not is_blank(one) for one in people)
    return others or bool(room.settings.tournament and not room.ended)


def blank_out(log: Sequence[events.Event], players: Collection[str]) -> list[events.Event]:
    """The same events, with no name for these players, and ids that mean nothing elsewhere."""
    everybody = mentioned(log)
    first = sum(map(is_blank, everybody)) + 1
    erased = sorted(everybody.intersection(players))
    blanks = {player: f"{_BLANK}{number}" for number, player in enumerate(erased, first)}
    seatings = [event for event in log if isinstance(event, events.Opened | events.Seated)]
    # A seat that is handed over keeps its name, under the other device's id.
    labels = {(s.color, s.name) for one in seatings for s in one.seats if s.player in blanks}

    def blank_seat(seat: Seat) -> Seat:
        if seat.player is None or (seat.color, seat.name) not in labels:
            return seat
        return replace(seat, player=blanks.get(seat.player, seat.player), name=None)

    def blank_all(ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(blanks.get(one, one) for one in ids)

    def blank_event(event: events.Event) -> events.Event:
        if isinstance(event, events.KeyIssued) and event.player in blanks:
            return events.KeyIssued(blanks[event.player], b"")
        if isinstance(event, events.Opened):
            event = replace(event, removed=blank_all(event.removed))
        if isinstance(event, events.Opened | events.Admission):
            event = replace(event, barred=blank_all(event.barred), guests=blank_all(event.guests))
        if isinstance(event, events.Opened | events.Seated):
            seats = tuple(map(blank_seat, event.seats))
            return replace(event, seats=seats, host=blanks.get(event.host, event.host))
        return event

    return list(map(blank_event, log))
