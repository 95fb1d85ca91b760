"""Hints and reviews."""

from typing import NamedTuple

from hopstar_protocol import requests
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller
from hopstar_server.node.workers.coach import HINT_SECONDS, Review
from hopstar_server.room import coaching


class Hint(NamedTuple):
    ply: int
    move: str
    path: tuple[str, ...]


async def hint(caller: Caller, request: requests.Hint) -> Hint:
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    state = coaching.position_to_hint(room, caller.player)
    _pay(caller, HINT_SECONDS)
    move = await caller.node.coach.hint(state)
    return Hint(room.moves.ply, move, state.play(move).path)


async def review(caller: Caller, request: requests.Review) -> Review:
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    coaching.require_reviewable(room)
    coach = caller.node.coach
    _pay(caller, coach.review_seconds(live.code, room))
    return await coach.review(live.code, room)


def _pay(caller: Caller, seconds: float) -> None:
    if seconds:
        caller.node.coach.require_space()
    own, shared = caller.quotas.coach[caller.player], caller.quotas.address_coach[caller.address]
    quotas.require(own, "coach", seconds)
    quotas.take(shared, "coach", seconds)
    own.spend(seconds)
