"""Who is let in to a table, to look at it and to take part."""

from hopstar_protocol.errors import Refusal
from hopstar_server import rights
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room


def require_entry(room: Room, person: Person, has_key: bool = False) -> None:
    """To see the room at all. A handover's key opens a locked table, as it only moves a seat."""
    settings = room.settings
    if not (settings.club or settings.locked or room.barred or person.rights.sheltered):
        return
    has_sat = any(room.seats_of(player) for player in person.ids)
    # Whoever has played a game can always look back at it.
    if room.is_organiser(person) or (has_sat and room.ended):
        return
    if _is_barred(room, person):
        raise _removed()
    _require_own_circle(room, person, has_sat)
    expected = room.host, *room.guests, *(seat.player for seat in room.seats)
    if settings.locked and person.ids.isdisjoint(expected):
        room.require_not_closed()
        if not has_key:
            raise Refusal("not_allowed", "This table is locked.", "locked")


def why_to_leave(room: Room, person: Person) -> Refusal | None:
    """Whether somebody who is watching must now go."""
    try:
        require_entry(room, person)
    except Refusal as refusal:
        return refusal
    return _removed() if _is_barred(room, person) else None


def require_welcome(room: Room, person: Person, has_key: bool = False) -> None:
    """To sit down or to speak."""
    require_entry(room, person, has_key)
    is_removed = person.player in room.removed and not room.is_organiser(person)
    if is_removed or _is_barred(room, person):
        raise _removed()
    _require_own_circle(room, person, bool(room.seats_of(person.player)))


def require_no_block(room: Room, person: Person) -> None:
    """The refusal does not say who blocked whom."""
    if any(person.rights.avoids(seat.player) for seat in room.seats):
        raise Refusal("not_allowed", "You cannot sit at this table.", "not_available")


def _require_own_circle(room: Room, person: Person, has_sat: bool) -> None:
    club = room.settings.club
    if club and not person.rights.membership(club):
        raise rights.refusal("members_only")
    # A game that began while the club allowed strangers may be finished.
    if person.rights.sheltered and not (club or has_sat):
        raise rights.refusal("sheltered")


def _is_barred(room: Room, person: Person) -> bool:
    return not (person.ids.isdisjoint(room.barred) or room.is_organiser(person))


def _removed() -> Refusal:
    return Refusal("not_allowed", "The host has removed you from this table.", "removed")
