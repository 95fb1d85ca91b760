"""Answers to `hint` and `review`."""

from hopstar_protocol import replies, requests
from hopstar_server.gateway import quotas
from hopstar_server.gateway.client import Client
from hopstar_server.node.workers.coach import HINT_SECONDS
from hopstar_server.room import coaching


async def hint(client: Client, request: requests.Hint) -> replies.Ok:
    with client.node.hold(await client.find(request)) as live:
        room = await live.current()
    state = coaching.position_to_hint(room, client.player)
    _pay(client, HINT_SECONDS)
    move = await client.node.coach.hint(state)
    return replies.HintOk(request.id, room.moves.ply, move, state.play(move).path)


async def review(client: Client, request: requests.Review) -> replies.Ok:
    with client.node.hold(await client.find(request)) as live:
        room = await live.current()
    coaching.require_reviewable(room)
    coach = client.node.coach
    _pay(client, coach.review_seconds(live.code, room))
    return replies.ReviewOk(request.id, *await coach.review(live.code, room))


def _pay(client: Client, seconds: float) -> None:
    if seconds:
        client.node.coach.require_space()
    own, shared = (
        client.quotas.coach[client.player],
        client.quotas.address_coach[client.address],
    )
    quotas.require(own, "coach", seconds)
    quotas.take(shared, "coach", seconds)
    own.spend(seconds)
