"""The requests that need no archive: the greeting, the lobby and the table."""

from functools import partial
from typing import get_args

import msgspec

from hopstar_protocol import replies, requests
from hopstar_protocol.codes import read_code
from hopstar_server.features import (
    chat,
    coach,
    matchmaking,
    play,
    players,
    qr,
    records,
    tables,
)
from hopstar_server.features.caller import resolve
from hopstar_server.identity import Identity, new_token
from hopstar_server.node import lobby
from hopstar_server.node.watcher import Outgoing
from hopstar_server.node.workers.cache import Fields
from hopstar_server.room.decide import Command
from hopstar_server.store.contract import Unavailable
from hopstar_server.version import VERSION
from hopstar_server.ws.client import Client, Handlers
from hopstar_server.ws.plain_moves import PlainMove


async def _hello(client: Client, request: requests.Hello) -> replies.Ok:
    token, context = request.token or new_token(), client.node.context
    identity = Identity(token, (request.name or "").strip() or None, request.bot)
    is_confirmed = True
    if request.link is not None:
        identity = await players.link(client, identity, request.link, request.device)
    elif request.token or not context.policy.is_known:
        try:
            if not context.store.ready:
                raise Unavailable
            identity = await resolve(client.node, identity)
        except Unavailable:
            is_confirmed = False
    if client.player != identity.player:
        client.unwatch_all()
    client.wants_legal = request.legal
    access = client.greet(identity, is_confirmed)
    now = context.store.now()
    return replies.HelloOk(
        request.id, identity.player, token, now, VERSION, client.share_url, access
    )


async def _ping(client: Client, request: requests.Ping) -> replies.Ok:
    return replies.PingOk(request.id, client.node.context.store.now())


async def _lobby(client: Client, request: requests.Lobby) -> replies.Ok:
    if request.page is None:
        client.node.lobby.unfollow(client)
        return replies.LobbyOk(request.id, (), 0)
    client.require("lobby")
    read = partial(lobby.read_page, client.node.context, request.page)
    listings = await client.node.lobby.follow(client, request.page, read)
    return replies.LobbyOk(request.id, listings.rooms, listings.pages)


async def _create(client: Client, request: requests.Create) -> replies.Ok:
    client.require_space_to_watch(client.identity.room_code(request, 0))
    code = await tables.create(client, request)
    client.watch(code)
    return replies.CreateOk(request.id, code)


async def _join(client: Client, request: requests.Join) -> replies.Ok:
    client.require_space_to_watch(await client.find(request))
    return _seated(client, request, await tables.join(client, request))


async def _match(client: Client, request: requests.Match) -> replies.Ok:
    if not await matchmaking.is_repeat(client, request):
        client.require_space_to_watch()
    return _seated(client, request, await matchmaking.match(client, request))


async def _rematch(client: Client, request: requests.Rematch) -> replies.Ok:
    client.require_space_to_watch(await tables.rematch_room(client, request))
    return _seated(client, request, await tables.rematch(client, request))


def _seated(client: Client, request: requests.Request, place: tables.Place) -> replies.Ok:
    client.watch(place.room)
    return replies.JoinOk(request.id, *place)


async def _watch(client: Client, request: requests.Watch) -> None:
    with client.node.hold(await client.find(request)) as live:
        client.require_space_to_watch(live.code)
        await tables.admit_watcher(client, live)
        missed = None if request.after is None else await live.missed(request.after, request.mark)
        client.watch(live.code, missed)


async def _unwatch(client: Client, request: requests.Unwatch) -> None:
    client.unwatch(read_code(request.room))


async def _legal(client: Client, request: requests.Legal) -> object:
    return {"type": "ok", "id": request.id} | await play.legal(client, request)


async def _handover(client: Client, request: requests.Handover) -> replies.Ok:
    return replies.HandoverOk(request.id, await tables.handover(client, request))


async def _spectators(client: Client, request: requests.Spectators) -> replies.Ok:
    return replies.SpectatorsOk(request.id, tuple(await tables.spectators(client, request)))


async def _hint(client: Client, request: requests.Hint) -> replies.Ok:
    return replies.HintOk(request.id, *await coach.hint(client, request))


async def _review(client: Client, request: requests.Review) -> replies.Ok:
    review = await coach.review(client, request, lambda notice: client.send(Outgoing(notice)))
    return replies.ReviewOk(request.id, review.to_go, review.seats)


async def _preview(client: Client, request: requests.Preview) -> object:
    return _with_id(request, await records.preview(client, request, client.encoding))


async def _export(client: Client, request: requests.Export) -> object:
    return _with_id(request, await records.export(client, request, client.encoding))


async def _import(client: Client, request: requests.Import) -> object:
    return _with_id(request, await records.import_(client, request, client.encoding))


async def _qr(client: Client, request: requests.Qr) -> object:
    return _with_id(request, await qr.draw(client, request.text, client.encoding))


def _with_id(request: requests.Request, fields: Fields) -> object:
    return {name: msgspec.Raw(value) for name, value in fields.items()} | {"id": request.id}


HANDLERS: Handlers = {
    **dict.fromkeys(get_args(Command), play.command),
    requests.Move: play.move,
    PlainMove: play.move,
    requests.Hello: _hello,
    requests.Ping: _ping,
    requests.Lobby: _lobby,
    requests.Create: _create,
    requests.Join: _join,
    requests.Match: _match,
    requests.Rematch: _rematch,
    requests.Watch: _watch,
    requests.Unwatch: _unwatch,
    requests.Legal: _legal,
    requests.Handover: _handover,
    requests.Spectators: _spectators,
    requests.Say: chat.say,
    requests.Hint: _hint,
    requests.Review: _review,
    requests.Preview: _preview,
    requests.Export: _export,
    requests.Import: _import,
    requests.Qr: _qr,
}
