"""The conditions that many requests share."""

from hopstar_protocol.errors import Refusal
from hopstar_server.room.state import Room


def require_seated(room: Room, player: str) -> list[int]:
    seats = room.seats_of(player)
    if not seats:
        raise Refusal("not_allowed", "You have no seat in this room.", "not_seated")
    return seats


def require_host(room: Room, player: str) -> None:
    if player != room.host:
        raise Refusal("not_allowed", "Only the host may do that.", "not_host")


def require_welcome(room: Room, player: str) -> None:
    if player in room.removed:
        raise Refusal("not_allowed", "The host has removed you from this table.", "removed")


def require_own_table(room: Room) -> None:
    if room.settings.matched:
        raise Refusal("not_allowed", "A quick match's table cannot be changed.", "matched")


def require_waiting(room: Room) -> None:
    if room.status != "waiting":
        raise Refusal("not_allowed", "The game has already started.", "already_started")


def require_turn(room: Room) -> int:
    """The seat to move."""
    turn = room.turn
    if turn is None:
        why = "has not started" if room.status == "waiting" else "has ended"
        raise Refusal("not_your_turn", f"The game {why}.")
    return turn


def require_own_turn(room: Room, player: str) -> None:
    seat = room.seats[require_turn(room)]
    if seat.player != player or seat.kind != "person":
        raise Refusal("not_your_turn", f"It is seat {room.turn}'s turn.")


def require_ended(room: Room) -> None:
    if room.status != "ended":
        raise Refusal("not_allowed", "The game has not ended.", "not_ended")


def require_seat_number(room: Room, seat: int) -> None:
    if seat >= len(room.seats):
        raise Refusal("bad_request", f"`seat` must be from 0 to {len(room.seats) - 1}.")
