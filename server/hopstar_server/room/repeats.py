"""Telling a repeated request from another one that reuses its id.

A log keeps a request's key and its events, but not its fields. So a request with a known key is
refused if it could not have caused those events, and is otherwise taken for a repeat.
"""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import UNSET
from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.room import events
from hopstar_server.room.moves import MoveList

Effect = events.Event | MoveList
"""A request's first event. For a move it is the list that the room keeps anyway."""


def reused_id() -> Refusal:
    message = "`id` was already used for a different request. Give each request a new, random one."
    return Refusal("bad_request", message, "reused_id")


def require_repeat(request: requests.Request, effect: Effect | None) -> None:
    if not _could_have_caused(request, effect):
        raise reused_id()


def require_same_opening(
    request: requests.Create, wanted: Sequence[events.Event], log: Sequence[events.Event]
) -> None:
    """`wanted` has the events that the request would begin a log with."""
    if _terms(wanted, request.random_first) != _terms(log, request.random_first):
        raise reused_id()


def _could_have_caused(request: requests.Request, effect: Effect | None) -> bool:
    match request, effect:
        case requests.Move(), MoveList():
            return (request.ply + 1, request.move) == (effect.ply, effect.move)
        case requests.Resign(), events.Seated():
            return request.seat in (None, effect.seat)
        case requests.Propose(), events.Offered() if effect.offer:
            return request.kind == effect.offer.kind
        case requests.Propose(), events.Undone() | events.Ended():
            return (request.kind == "takeback") == isinstance(effect, events.Undone)
        case requests.Answer(), events.Offered() if effect.offer is None:
            return not request.accept
        case requests.Answer(), events.Offered() | events.Undone() | events.Ended():
            return request.accept
        case requests.Assign(), events.Seated() if request.seat < len(effect.seats):
            seat = effect.seats[request.seat]
            is_open = seat.kind == "open" or seat.offered
            return request.to == ("open" if is_open else f"cpu:{seat.level}")
        case requests.Remove(), events.Admission():
            return request.player == effect.barred[-1]
        case requests.Configure(), events.Configured():
            named = set(request.__struct_fields__) & set(effect.settings.__struct_fields__)
            return all(
                getattr(request, name) in (UNSET, getattr(effect.settings, name)) for name in named
            )
    return True


def _terms(log: Sequence[events.Event], random_first: bool) -> object:
    """All that a `create` decides, less the player's name and whatever was left to chance."""
    opened, *later = log
    assert isinstance(opened, events.Opened)
    seats = [(seat.color, seat.kind, seat.level or "") for seat in opened.seats]
    past = list(takewhile(lambda event: isinstance(event, events.Moved), later))
    moves = [event.move for event in past if isinstance(event, events.Moved)]
    # A club may have changed its rule on chat since.
    settings = replace(opened.settings, chat="") if opened.settings.club else opened.settings
    # The request decides neither of these, and an older log lacks them.
    settings = replace(settings, unrated=None, screened=False)
    if random_first:
        return opened.game, opened.options | {"first": 0}, sorted(seats), settings, moves
    return opened.game, opened.options, seats, settings, moves, opened.first.position
