"""The legal moves, sent with the event that gives a player the turn."""

from msgspec.structs import replace

from hopstar_engine import InvalidSetup
from hopstar_protocol import events as wire
from hopstar_server.room import views
from hopstar_server.room.state import Room

Turn = wire.Snapshot | wire.Started | wire.Moved

_MOST_REPLAYED = 8


def mover(room: Room) -> str | None:
    """The person whose turn it is."""
    turn = room.turn
    if turn is None:
        return None
    seat = room.seats[turn]
    return seat.player if seat.kind == "person" else None


def with_legal(room: Room, message: Turn) -> Turn:
    """The message as it is if the moves would take long to find, or fail. The client then asks."""
    if not room.moves.has_state and len(room.moves.unplayed()) > _MOST_REPLAYED:
        return message
    try:
        return replace(message, legal=views.legal(room))
    except InvalidSetup:
        return message
