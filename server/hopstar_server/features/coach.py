"""Hints and reviews."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hopstar_protocol import notices, requests
from hopstar_server.features import fair_play, quotas
from hopstar_server.features.caller import Caller
from hopstar_server.limits import TokenBucket
from hopstar_server.node.workers.queue import HINT_SECONDS
from hopstar_server.node.workers.replaying import replay
from hopstar_server.node.workers.stored_review import Progress, Review
from hopstar_server.room import coaching


class Hint(NamedTuple):
    ply: int
    move: str
    path: tuple[str, ...]


async def hint(caller: Caller, request: requests.Hint) -> Hint:
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    await replay(room, caller.node.context.jobs)
    state = coaching.position_to_hint(room, caller.player)
    await fair_play.require_unaided(caller, state)
    caller.node.coach.require_space_for_hint()
    _pay(caller, HINT_SECONDS)
    move, seconds = await caller.node.coach.hint(state)
    # Under load it thought for less than was paid.
    for account in _accounts(caller):
        account.spend(seconds - HINT_SECONDS)
    return Hint(room.moves.ply, move, state.play(move).path)


async def review(
    caller: Caller, request: requests.Review, tell: Callable[[notices.Reviewing], None]
) -> Review:
    """`tell` hears how it is getting on, if the request asks for that."""
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    coaching.require_reviewable(room)
    await fair_play.require_unaided_at(caller, room)

    def report(progress: Progress) -> None:
        if request.progress:
            tell(notices.Reviewing(live.code, progress.ahead, progress.done, room.moves.ply))

    return await caller.node.coach.review(live.code, room, partial(_pay, caller), report)


def _accounts(caller: Caller) -> tuple[TokenBucket, TokenBucket]:
    return caller.quotas.coach[caller.player], caller.quotas.address_coach[caller.address]


def _pay(caller: Caller, seconds: float) -> None:
    own, shared = _accounts(caller)
    quotas.require(own, "coach", seconds)
    quotas.take(shared, "coach", seconds)
    own.spend(seconds)
