"""Answers to `hint` and `review`."""

from hopstar_protocol import replies, requests
from hopstar_server.gateway import quotas
from hopstar_server.gateway.visitor import Visitor
from hopstar_server.node.coach import HINT_SECONDS
from hopstar_server.room import coaching


async def hint(visitor: Visitor, request: requests.Hint) -> replies.Ok:
    with visitor.node.hold(await visitor.find(request)) as live:
        room = await live.current()
    state = coaching.position_to_hint(room, visitor.player)
    _pay(visitor, HINT_SECONDS)
    move = await visitor.node.coach.hint(state)
    return replies.HintOk(request.id, room.line.ply, move, state.play(move).path)


async def review(visitor: Visitor, request: requests.Review) -> replies.Ok:
    with visitor.node.hold(await visitor.find(request)) as live:
        room = await live.current()
    coaching.require_reviewable(room)
    coach = visitor.node.coach
    _pay(visitor, coach.review_seconds(live.code, room))
    return replies.ReviewOk(request.id, *await coach.review(live.code, room))


def _pay(visitor: Visitor, seconds: float) -> None:
    if seconds:
        visitor.node.coach.require_space()
    own, shared = (
        visitor.quotas.coach[visitor.player],
        visitor.quotas.address_coach[visitor.address],
    )
    quotas.require(own, "coach", seconds)
    quotas.take(shared, "coach", seconds)
    own.spend(seconds)
