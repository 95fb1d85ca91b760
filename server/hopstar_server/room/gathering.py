"""Holding a game that starts while one of its people is away.

Moves may be made in a held game, but no clock runs and no seat is covered. The hold is stored as
`late` on the seats of those who were away.
"""

from collections.abc import Container

from msgspec.structs import replace

from hopstar_protocol.values import Seat
from hopstar_server.room import events
from hopstar_server.room.state import Room

# People who take turns to visit are never there together. After this many rounds they are playing.
_ROUNDS = 2


def mark_late(seats: tuple[Seat, ...], away: Container[str]) -> tuple[Seat, ...]:
    return tuple(replace(seat, late=is_away(seat, away)) for seat in seats)


def is_away(seat: Seat, away: Container[str]) -> bool:
    return seat.kind == "person" and seat.player is not None and seat.player in away


def is_complete(room: Room, away: Container[str]) -> bool:
    """Everybody must be there at once, as whoever waited for a late player may have given up."""
    # The people of a slow game are not meant to meet, so there the late ones are enough.
    awaited = (seat for seat in room.seats if seat.late or not room.is_slow)
    everybody = not any(is_away(seat, away) for seat in awaited)
    return everybody or room.moves.ply >= _ROUNDS * len(room.seats)


def release(room: Room) -> list[events.Event]:
    """End the hold. The clock then runs as it does after any pause."""
    return [events.Seated(mark_late(room.seats, ()), room.host, "gathered")]
