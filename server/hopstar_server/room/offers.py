"""Takebacks and draws, which need the other people's consent."""

from collections import Counter
from itertools import islice
from typing import get_args

from msgspec.structs import replace

from hopstar_engine import IllegalMove
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Offer, OfferKind
from hopstar_server.room import clocks, engine, events, places
from hopstar_server.room.state import Room

_FIRST_WAIT_MS = 20_000
_LONGEST_WAIT_MS = 10 * 60_000


def propose(room: Room, player: str, kind: OfferKind, now: int) -> list[events.Event]:
    mine = _own_seats(room, player)
    if kind == "takeback":
        room.require_friendly()
        room.require_unrated()
    standing = room.offer
    if standing and standing.kind == kind == "draw" and standing.seat not in mine:
        return _carry_out(room, standing, now)
    if standing:
        raise Refusal("not_allowed", "An offer is waiting for its answer.", "offer_pending")
    offer = _takeback(room, mine) if kind == "takeback" else _draw(room, mine)
    if not offer.waiting:
        return _carry_out(room, offer, now)
    _require_cooldown_over(room, offer.seat, now)
    return [events.Offered(offer)]


def answer(room: Room, player: str, request: requests.Answer, now: int) -> list[events.Event]:
    mine = _own_seats(room, player)
    offer = room.offer
    if offer is None or offer.id != request.offer:
        raise Refusal("stale", "That offer no longer stands.")
    waiting = tuple(seat for seat in offer.waiting if seat not in mine)
    if not request.accept:
        return [events.Offered(None, "withdrawn" if offer.seat in mine else "declined")]
    if offer.kind not in get_args(OfferKind):
        raise Refusal("unreadable_room", "A newer server made that offer.", "newer_format")
    if not waiting:
        return _carry_out(room, offer, now)
    return [] if waiting == offer.waiting else [events.Offered(replace(offer, waiting=waiting))]


def lapse(room: Room) -> list[events.Event]:
    return [events.Offered(None, "lapsed")] if room.offer else []


def lapse_on_move(room: Room, mover: int) -> list[events.Event]:
    """A person's move answers no, except that one may offer a draw and then move."""
    offer = room.offer
    if offer is None or room.seats[mover].kind == "cpu":
        return []
    return [] if offer.kind == "draw" and offer.seat == mover else lapse(room)


def _own_seats(room: Room, player: str) -> list[int]:
    mine = room.require_seated(player)
    room.require_turn()
    if playing := [seat for seat in mine if not room.seats[seat].resigned]:
        return playing
    raise Refusal("not_allowed", "You have resigned.", "seat_is_out")


def _takeback(room: Room, mine: list[int]) -> Offer:
    # A person needs no consent from a bot, as from a CPU. A bot needs it from other bots.
    asks_bots = room.seats[mine[0]].bot
    undone = set()
    for moves in room.moves.backwards():
        if moves.seat in mine:
            # Those who finished earlier lose nothing by it, and may have gone home.
            waiting = tuple(
                number
                for number, seat in enumerate(room.seats)
                if seat.kind == "person" and number not in mine
                if asks_bots or not seat.bot
                if number in undone or room.last.finished[number] is None
            )
            return Offer(room.seq + 1, "takeback", moves.seat, moves.ply - 1, waiting)
        undone.add(moves.seat)
    raise Refusal("not_allowed", "You have made no move to take back.", "nothing_to_undo")


def _draw(room: Room, mine: list[int]) -> Offer:
    if [seat.kind for seat in room.seats] != ["person", "person"]:
        raise Refusal("not_allowed", "Only a game of two people can be agreed drawn.", "no_draw")
    waiting = tuple(seat for seat in (0, 1) if seat not in mine)
    return Offer(room.seq + 1, "draw", mine[0], room.moves.ply, waiting)


def _require_cooldown_over(room: Room, seat: int, now: int) -> None:
    """Each unsuccessful offer doubles the wait before the next."""
    if asked := room.asked.get(seat):
        wait = asked.at + min(_FIRST_WAIT_MS << asked.times - 1, _LONGEST_WAIT_MS) - now
        if wait > 0:
            message = f"You asked a moment ago. Wait {-(-wait // 1000)} s."
            raise Refusal("not_allowed", message, "asked_recently", retry_after_ms=wait)


def _carry_out(room: Room, offer: Offer, now: int) -> list[events.Event]:
    if offer.kind == "draw":
        position = room.game().settle().position
        return [events.Ended((1, 1), "agreed", position, now, clocks.stop(room, now))]
    moves = room.moves.cut(offer.ply)
    try:
        state = moves.state(room.start)
    except IllegalMove:
        message = "Those moves were made under other rules."
        raise Refusal("not_allowed", message, "nothing_to_undo") from None
    last = (
        engine.to_frame(state, moves.seat, moves.move, moves.covered)
        if moves.ply
        else room.opened.first
    )
    last = replace(last, finished=places.so_far(state.finished, room.resigned))
    undone = islice(room.moves.backwards(), room.moves.ply - max(offer.ply, room.past_plies))
    timed, owed = clocks.after_takeback(room, Counter(m.seat for m in undone), state.turn, now)
    return [events.Undone(offer.seat, offer.ply, last, timed, owed)]
