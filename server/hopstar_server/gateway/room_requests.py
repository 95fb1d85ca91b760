"""Answers to the requests that concern a room."""

import msgspec

from hopstar_protocol import replies, requests
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.gateway import quotas
from hopstar_server.gateway.visitor import Visitor
from hopstar_server.node import arrivals
from hopstar_server.node.replica import Decision
from hopstar_server.room import events, seating
from hopstar_server.room.decide import Command, decide
from hopstar_server.room.moment import Moment
from hopstar_server.room.state import Room

# These bring a game to its end, so a full log still takes them.
_FINISHING = requests.Move, requests.Resign, requests.Start, requests.Answer


async def command(visitor: Visitor, request: Command) -> replies.Ok:
    with visitor.node.hold(await visitor.find(request.room)) as live:
        await live.replica.commit(_deciding(visitor, request), visitor.who.request_key(request))
    return replies.Ok(request.id)


async def create(visitor: Visitor, request: requests.Create) -> replies.Ok:
    who = visitor.who
    visitor.require_room_to_watch(who.room_code(request, 0))
    quotas.require(visitor.quotas.new_rooms[visitor.address], "new_rooms")
    code = await arrivals.create(visitor.node, who, request)
    _arrive(visitor, code)
    return replies.CreateOk(request.id, code)


async def match(visitor: Visitor, request: requests.Match) -> replies.Ok:
    visitor.require_room_to_watch()
    quotas.require(visitor.quotas.new_rooms[visitor.address], "new_rooms")
    code, seat = await arrivals.match(visitor.node, visitor.who, request)
    _arrive(visitor, code)
    return replies.JoinOk(request.id, code, seat)


async def rematch(visitor: Visitor, request: requests.Rematch) -> replies.Ok:
    who = visitor.who
    with visitor.node.hold(await visitor.find(request.room)) as live:
        visitor.require_room_to_watch(live.replica.require_room().rematch)
        quotas.require(visitor.quotas.new_rooms[visitor.address], "new_rooms")
        code, seat = await arrivals.rematch(visitor.node, who, live, who.request_key(request))
    _arrive(visitor, code)
    return replies.JoinOk(request.id, code, seat)


async def join(visitor: Visitor, request: requests.Join) -> replies.Ok:
    who = visitor.who
    with visitor.node.hold(await visitor.find(request.room)) as live:
        visitor.require_room_to_watch(live.code)
        seat = await arrivals.sit(live, who, who.request_key(request), _deciding(visitor, request))
        visitor.watch(live)
    return replies.JoinOk(request.id, live.code, seat)


async def watch(visitor: Visitor, request: requests.Watch) -> replies.Ok:
    with visitor.node.hold(await visitor.find(request.room)) as live:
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
    with visitor.node.hold(await visitor.find(request.room)) as live:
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
        _require_space(visitor, room)
        return seating.issue_key(room, who.player, key)

    with visitor.node.hold(await visitor.find(request.room)) as live:
        await live.replica.commit(issue, who.request_key(request))
    return replies.HandoverOk(request.id, key)


async def say(visitor: Visitor, request: requests.Say) -> replies.Ok:
    who, limits = visitor.who, visitor.quotas
    with visitor.node.hold(await visitor.find(request.room)) as live:
        if live.code not in visitor.watching:
            raise Refusal("not_allowed", "Watch the room before you chat in it.", "not_watching")
        quotas.take(limits.chat[who.player], "chat")
        quotas.take(limits.address_chat[visitor.address], "chat")
        await live.say(who.person, request, who.request_key(request))
    return replies.Ok(request.id)


def _arrive(visitor: Visitor, code: str) -> None:
    visitor.quotas.new_rooms[visitor.address].spend()
    with visitor.node.hold(code) as live:
        visitor.watch(live)


def _deciding(visitor: Visitor, request: Command) -> Decision:
    person = visitor.who.person

    def decision(room: Room, moment: Moment) -> list[events.Event]:
        decided = decide(room, person, request, moment)
        if decided and not isinstance(request, _FINISHING):
            _require_space(visitor, room)
        return decided

    return decision


def _require_space(visitor: Visitor, room: Room) -> None:
    if room.seq >= visitor.quotas.limits.events_per_room:
        message = "This room's history is full. The game can still be finished."
        raise Refusal("not_allowed", message, "too_many_events")
