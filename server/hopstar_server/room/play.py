"""Moving and resigning."""

from msgspec.structs import replace

from hopstar_engine import IllegalMove
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.room import clocks, engine, events, offers, places, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room


def move(room: Room, player: str, request: requests.Move, now: int) -> list[events.Event]:
    try:
        room.require_own_turn(player)
    except Refusal:
        # If one of these fails too, its refusal is the more useful.
        room.require_seated(player)
        room.require_turn()
        _require_current(room, request)
        raise
    _require_current(room, request)
    room.require_unpaused()
    return make(room, request.move, now)


def _require_current(room: Room, request: requests.Move) -> None:
    if request.ply != room.moves.ply:
        raise Refusal("stale", f"The room is at ply {room.moves.ply}, not {request.ply}.")
    if request.seq is not None and request.seq < room.undone_seq:
        raise Refusal("stale", f"A move was taken back after `seq` {request.seq}.")


def make(room: Room, move: str, now: int, covered: bool = False) -> list[events.Event]:
    """Play for the seat to move."""
    seat = room.require_turn()
    try:
        state = after = room.game().play(move)
    except IllegalMove as error:
        raise engine.refusal(error) from None
    room.moves.cache_next(move, state)
    finished, reason = state.finished, state.reason
    if room.resigned or any(finished):
        finished = places.so_far(finished, room.resigned)
        reason = reason or places.reason_to_stop(room.seats, finished)
    if reason:
        after = state.settle()
    timed = clocks.after_move(room, seat, after.turn, now) if room.clocks else None
    moved = events.Moved(
        ply=room.moves.ply,
        seat=seat,
        move=move,
        path=state.path,
        position=after.position,
        turn=after.turn,
        finished=finished,
        facts=state.facts(),
        covered=covered,
        clocks=timed,
    )
    if reason:
        result = places.final(after, room.resigned)
        return [moved, events.Ended(result, reason, after.position, now, timed)]
    return [moved, *offers.lapse_on_move(room, seat)] if room.offer else [moved]


def resign(room: Room, player: str, seat: int | None, env: Environment) -> list[events.Event]:
    mine = room.require_seated(player)
    turn = room.require_turn()
    if seat is not None:
        room.require_seat_number(seat)
        if seat not in mine:
            raise Refusal("not_allowed", f"Seat {seat} is not yours.", "not_seated")
    playing = [n for n in mine if room.last.finished[n] is None and seat in (None, n)]
    if not playing:
        raise Refusal("not_allowed", "That seat has already finished or resigned.", "seat_is_out")
    next_to_move = min(playing, key=lambda number: (number - turn) % len(room.seats))
    return retire(room, next_to_move, "resigned", env.now, env)


def note_absent(room: Room, ended: events.Ended, env: Environment) -> events.Ended:
    absent = (number for number, seat in enumerate(room.seats) if seat.player in env.away)
    return replace(ended, absent=tuple(absent))


def retire(room: Room, seat: int, reason: str, at: int, env: Environment) -> list[events.Event]:
    """Take a person out of the game at the time `at`. A CPU plays their pieces if it goes on."""
    resigned = (*room.resigned, seat)
    seats = list(room.seats)
    seats[seat] = replace(seats[seat], resigned=True, forfeited=reason == "forfeit")
    finished = places.so_far(room.game().finished, resigned)
    if places.reason_to_stop(seats, finished):
        after = room.game().settle()
        result = places.final(after, resigned)
        if reason == "timeout" and len(seats) == 2 and not room.game().can_win_on_time(1 - seat):
            finished = result = (1, 1)
        return [
            events.Seated(tuple(seats), room.host, reason, seat, finished),
            events.Ended(result, reason, after.position, at, clocks.stop(room, at)),
        ]
    seats[seat] = replace(seats[seat], kind="cpu", level=seating.STAND_IN_LEVEL)
    player, host = seats[seat].player, room.host
    if player and not any(other.player == player and other.kind == "person" for other in seats):
        host = seating.next_host(room, player, env.away)
    return [
        events.Seated(tuple(seats), host, reason, seat, finished),
        *clocks.reseat(room, tuple(seats), at),
        *offers.lapse(room),
    ]
