"""Answers to the requests that concern a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec

from hopstar_protocol import replies, requests
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.gateway import quotas
from hopstar_server.gateway.client import Client
from hopstar_server.node import matchmaking
from hopstar_server.room import events, seating
from hopstar_server.room.decide import Command, decide
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room

# These bring a game to its end, so a full log still takes them.
_FINISHING = requests.Move, requests.Resign, requests.Start, requests.Answer, requests.Leave


async def command(client: Client, request: Command) -> replies.Ok:
    who = client.who
    code = request.room if request.room in client.watching else await client.find(request)
    with client.node.hold(code) as live:
        decision = partial(_decide, client, who.person, request)
        await live.log.commit(decision, who.request_key(request))
    return replies.Ok(request.id)


async def create(client: Client, request: requests.Create) -> replies.Ok:
    who, repeated = client.who, False
    code = who.room_code(request, 0)
    client.require_room_to_watch(code)
    if client.quotas.new_rooms[client.address].wait():
        with client.node.hold(code) as live:
            await live.log.catch_up()
            repeated = who.request_key(request) in live.log.request_keys
    with _paying_for_a_room(client, free=repeated):
        code = await matchmaking.create(client.node, who, request)
    _arrive(client, code)
    return replies.CreateOk(request.id, code)


async def match(client: Client, request: requests.Match) -> replies.Ok:
    repeated = await matchmaking.has_matched(client.node, client.who, request)
    if not repeated:
        client.require_room_to_watch()
    with _paying_for_a_room(client, free=repeated):
        code, seat = await matchmaking.match(client.node, client.who, request)
    _arrive(client, code)
    return replies.JoinOk(request.id, code, seat)


async def rematch(client: Client, request: requests.Rematch) -> replies.Ok:
    who = client.who
    with client.node.hold(await client.find(request)) as live:
        following = (await live.current()).rematch
        client.require_room_to_watch(following)
        with _paying_for_a_room(client, free=following is not None):
            code, seat = await matchmaking.rematch(client.node, who, live, who.request_key(request))
    _arrive(client, code)
    return replies.JoinOk(request.id, code, seat)


async def join(client: Client, request: requests.Join) -> replies.Ok:
    who = client.who
    with client.node.hold(await client.find(request)) as live:
        client.require_room_to_watch(live.code)
        decision = partial(_decide, client, who.person, request)
        seat = await matchmaking.sit(live, who, who.request_key(request), decision)
        client.watch(live)
    return replies.JoinOk(request.id, live.code, seat)


async def watch(client: Client, request: requests.Watch) -> replies.Ok:
    with client.node.hold(await client.find(request)) as live:
        client.require_room_to_watch(live.code)
        room = await live.current()
        most = client.quotas.limits.spectators_per_room
        belongs = live.code in client.watching or client.player == room.host
        if not (belongs or room.seats_of(client.player)) and live.audience.watching >= most:
            raise Refusal("room_full", f"{most:.0f} are already watching.", "too_many_spectators")
        missed = None if request.after is None else await live.missed(request.after, request.mark)
        client.watch(live, missed)
    return replies.Ok(request.id)


async def unwatch(client: Client, request: requests.Unwatch) -> replies.Ok:
    client.unwatch(read_code(request.room))
    return replies.Ok(request.id)


async def legal(client: Client, request: requests.Legal) -> object:
    with client.node.hold(await client.find(request)) as live:
        room = await live.current()
    if room.turn is None:
        return replies.LegalOk(request.id, room.moves.ply, ())
    state = room.game()
    reply = replies.LegalOk(request.id, room.moves.ply, tuple(state.legal_moves()))
    return state.guides() | msgspec.to_builtins(reply)


async def handover(client: Client, request: requests.Handover) -> replies.Ok:
    who = client.who
    key = who.handover_key(request)

    def issue(room: Room, env: Environment) -> list[events.Event]:
        if _is_full(client, room):
            raise _history_is_full()
        return seating.issue_key(room, who.player, key)

    with client.node.hold(await client.find(request)) as live:
        await live.log.commit(issue, who.request_key(request))
    return replies.HandoverOk(request.id, key)


async def say(client: Client, request: requests.Say) -> replies.Ok:
    who, limits = client.who, client.quotas
    key = who.request_key(request)
    with client.node.hold(await client.find(request)) as live:
        if live.code not in client.watching:
            raise Refusal("not_allowed", "Watch the room before you chat in it.", "not_watching")
        if not live.has_said(key):
            quotas.require(limits.chat[who.player], "chat")
            quotas.require(limits.address_chat[client.address], "chat")
            await live.say(who.person, request, key)
            limits.chat[who.player].spend()
            limits.address_chat[client.address].spend()
    return replies.Ok(request.id)


@contextmanager
def _paying_for_a_room(client: Client, free: bool) -> Iterator[None]:
    """A refused request costs nothing."""
    if not free:
        quotas.require(client.quotas.new_rooms[client.address], "new_rooms")
    yield
    if not free:
        client.quotas.new_rooms[client.address].spend()


def _arrive(client: Client, code: str) -> None:
    client.require_room_to_watch(code)
    with client.node.hold(code) as live:
        client.watch(live)


def _decide(
    client: Client, person: Person, request: Command, room: Room, env: Environment
) -> list[events.Event]:
    decided = decide(room, person, request, env)
    if not decided or isinstance(request, _FINISHING) or not _is_full(client, room):
        return decided
    if isinstance(request, requests.Join):
        # A key works once, and a player who returns under a new name keeps the old one.
        if request.key is not None:
            return decided
        if room.seats_of(person.player):
            return []
    raise _history_is_full()


def _is_full(client: Client, room: Room) -> bool:
    return room.seq >= client.quotas.limits.events_per_room


def _history_is_full() -> Refusal:
    message = "This room's history is full. The game can still be finished."
    return Refusal("not_allowed", message, "too_many_events")
