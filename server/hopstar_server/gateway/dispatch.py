"""Which function answers which request, with the few that need no room."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, get_args

from hopstar_protocol import replies, requests
from hopstar_server.gateway import coach_requests, replay_requests, room_requests
from hopstar_server.gateway.client import Client
from hopstar_server.identity import Identity, new_token
from hopstar_server.room.decide import Command
from hopstar_server.version import VERSION


async def _hello(client: Client, request: requests.Hello) -> replies.Ok:
    token = request.token or new_token()
    identity = Identity(token, (request.name or "").strip() or None, request.bot)
    if client.identity and client.player != identity.player:
        client.unwatch_all()
    client.identity = identity
    now = client.node.context.store.now()
    return replies.HelloOk(request.id, identity.player, token, now, VERSION, client.share_url)


async def _ping(client: Client, request: requests.Ping) -> replies.Ok:
    return replies.PingOk(request.id, client.node.context.store.now())


async def _lobby(client: Client, request: requests.Lobby) -> replies.Ok:
    if request.page is None:
        client.node.lobby.unfollow(client)
        return replies.LobbyOk(request.id, (), 0)
    listings = await client.node.lobby.follow(client, request.page)
    return replies.LobbyOk(request.id, listings.rooms, listings.pages)


async def _qr(client: Client, request: requests.Qr) -> replies.Ok:
    return replies.QrOk(request.id, await asyncio.to_thread(_qr_rows, request.text))


def _qr_rows(text: str) -> tuple[str, ...]:
    import segno  # Most servers never draw one, and it would slow every start.

    matrix = segno.make_qr(text, error="m", encoding="utf-8").matrix
    return tuple("".join(map(str, row)) for row in matrix)


HANDLERS: dict[type[requests.Request], Callable[[Client, Any], Awaitable[object]]] = {
    **dict.fromkeys(get_args(Command), room_requests.command),
    requests.Hello: _hello,
    requests.Ping: _ping,
    requests.Lobby: _lobby,
    requests.Qr: _qr,
    requests.Create: room_requests.create,
    requests.Match: room_requests.match,
    requests.Rematch: room_requests.rematch,
    requests.Join: room_requests.join,
    requests.Watch: room_requests.watch,
    requests.Unwatch: room_requests.unwatch,
    requests.Legal: room_requests.legal,
    requests.Handover: room_requests.handover,
    requests.Say: room_requests.say,
    requests.Hint: coach_requests.hint,
    requests.Review: coach_requests.review,
    requests.Preview: replay_requests.preview,
    requests.Export: replay_requests.export,
    requests.Import: replay_requests.import_,
}
