"""Answers to the requests that concern a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec

from hopstar_protocol import replies, requests
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.gateway import quotas
from hopstar_server.gateway.visitor import Visitor
from hopstar_server.node import arrivals
from hopstar_server.room import events, seating
from hopstar_server.room.decide import Command, decide
from hopstar_server.room.moment import Moment, Person
from hopstar_server.room.state import Room

# These bring a game to its end, so a full log still takes them.
_FINISHING = requests.Move, requests.Resign, requests.Start, requests.Answer, requests.Leave


async def command(visitor: Visitor, request: Command) -> replies.Ok:
    who = visitor.who
    code = request.room if request.room in visitor.watching else await visitor.find(request)
    with visitor.node.hold(code) as live:
        decision = partial(_decide, visitor, who.person, request)
        await live.replica.commit(decision, who.request_key(request))
    return replies.Ok(request.id)


async def create(visitor: Visitor, request: requests.Create) -> replies.Ok:
    who, repeated = visitor.who, False
    code = who.room_code(request, 0)
    visitor.require_room_to_watch(code)
    if visitor.quotas.new_rooms[visitor.address].wait():
        with visitor.node.hold(code) as live:
            await live.replica.catch_up()
            repeated = who.request_key(request) in live.replica.done
    with _paying_for_a_room(visitor, free=repeated):
        code = await arrivals.create(visitor.node, who, request)
    _arrive(visitor, code)
    return replies.CreateOk(request.id, code)


async def match(visitor: Visitor, request: requests.Match) -> replies.Ok:
    repeated = await arrivals.has_matched(visitor.node, visitor.who, request)
    if not repeated:
        visitor.require_room_to_watch()
    with _paying_for_a_room(visitor, free=repeated):
        code, seat = await arrivals.match(visitor.node, visitor.who, request)
    _arrive(visitor, code)
    return replies.JoinOk(request.id, code, seat)


async def rematch(visitor: Visitor, request: requests.Rematch) -> replies.Ok:
    who = visitor.who
    with visitor.node.hold(await visitor.find(request)) as live:
        following = (await live.current()).rematch
        visitor.require_room_to_watch(following)
        with _paying_for_a_room(visitor, free=following is not None):
            code, seat = await arrivals.rematch(visitor.node, who, live, who.request_key(request))
    _arrive(visitor, code)
    return replies.JoinOk(request.id, code, seat)


async def join(visitor: Visitor, request: requests.Join) -> replies.Ok:
    who = visitor.who
    with visitor.node.hold(await visitor.find(request)) as live:
        visitor.require_room_to_watch(live.code)
        decision = partial(_decide, visitor, who.person, request)
        seat = await arrivals.sit(live, who, who.request_key(request), decision)
        visitor.watch(live)
    return replies.JoinOk(request.id, live.code, seat)


async def watch(visitor: Visitor, request: requests.Watch) -> replies.Ok:
    with visitor.node.hold(await visitor.find(request)) as live:
        visitor.require_room_to_watch(live.code)
        room = await live.current()
        most = visitor.quotas.limits.spectators_per_room
        belongs = live.code in visitor.watching or visitor.player == room.host
        if not (belongs or room.seats_of(visitor.player)) and live.audience.watching >= most:
            raise Refusal("room_full", f"{most:.0f} are already watching.", "too_many_spectators")
        missed = None if request.after is None else await live.missed(request.after, request.mark)
        visitor.watch(live, missed)
    return replies.Ok(request.id)


async def unwatch(visitor: Visitor, request: requests.Unwatch) -> replies.Ok:
    visitor.unwatch(read_code(request.room))
    return replies.Ok(request.id)


async def legal(visitor: Visitor, request: requests.Legal) -> object:
    with visitor.node.hold(await visitor.find(request)) as live:
        room = await live.current()
    if room.turn is None:
        return replies.LegalOk(request.id, room.line.ply, ())
    state = room.game()
    reply = replies.LegalOk(request.id, room.line.ply, tuple(state.legal_moves()))
    return state.guides() | msgspec.to_builtins(reply)


async def handover(visitor: Visitor, request: requests.Handover) -> replies.Ok:
    who = visitor.who
    key = who.handover_key(request)

    def issue(room: Room, moment: Moment) -> list[events.Event]:
        if _is_full(visitor, room):
            raise _history_is_full()
        return seating.issue_key(room, who.player, key)

    with visitor.node.hold(await visitor.find(request)) as live:
        await live.replica.commit(issue, who.request_key(request))
    return replies.HandoverOk(request.id, key)


async def say(visitor: Visitor, request: requests.Say) -> replies.Ok:
    who, limits = visitor.who, visitor.quotas
    key = who.request_key(request)
    with visitor.node.hold(await visitor.find(request)) as live:
        if live.code not in visitor.watching:
            raise Refusal("not_allowed", "Watch the room before you chat in it.", "not_watching")
        if not live.has_said(key):
            quotas.require(limits.chat[who.player], "chat")
            quotas.require(limits.address_chat[visitor.address], "chat")
            await live.say(who.person, request, key)
            limits.chat[who.player].spend()
            limits.address_chat[visitor.address].spend()
    return replies.Ok(request.id)


@contextmanager
def _paying_for_a_room(visitor: Visitor, free: bool) -> Iterator[None]:
    """A refused request costs nothing."""
    if not free:
        quotas.require(visitor.quotas.new_rooms[visitor.address], "new_rooms")
    yield
    if not free:
        visitor.quotas.new_rooms[visitor.address].spend()


def _arrive(visitor: Visitor, code: str) -> None:
    visitor.require_room_to_watch(code)
    with visitor.node.hold(code) as live:
        visitor.watch(live)


def _decide(
    visitor: Visitor, person: Person, request: Command, room: Room, moment: Moment
) -> list[events.Event]:
    decided = decide(room, person, request, moment)
    if not decided or isinstance(request, _FINISHING) or not _is_full(visitor, room):
        return decided
    if isinstance(request, requests.Join):
        # A key works once, and a player who returns under a new name keeps the old one.
        if request.key is not None:
            return decided
        if room.seats_of(person.player):
            return []
    raise _history_is_full()


def _is_full(visitor: Visitor, room: Room) -> bool:
    return room.seq >= visitor.quotas.limits.events_per_room


def _history_is_full() -> Refusal:
    message = "This room's history is full. The game can still be finished."
    return Refusal("not_allowed", message, "too_many_events")
