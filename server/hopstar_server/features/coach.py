"""Hints, reviews, and the verdict on a new try."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hopstar_protocol import notices, requests, reviews
from hopstar_server.features import fair_play, play, quotas, records, rendering
from hopstar_server.features.caller import Caller
from hopstar_server.limits import TokenBucket
from hopstar_server.node.workers.queue import HINT_SECONDS
from hopstar_server.node.workers.replaying import replay
from hopstar_server.node.workers.stored_review import Progress, Review, StoredReview
from hopstar_server.room import coaching, engine
from hopstar_server.room.events import Hinted

_RECORD_KEPT_MS = 3_600_000
"""Long enough for a sitting, with its reloads."""

_Tell = Callable[[notices.Reviewing], None]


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
    play.require_space_in_log(caller, room)
    caller.node.coach.require_space_for_hint()
    pay(caller, HINT_SECONDS)
    move, seconds = await caller.node.coach.hint(state)
    # Under load it thought for less than was paid.
    for account in _accounts(caller):
        account.spend(seconds - HINT_SECONDS)
    given = Hinted(state.position, state.play(move).path)
    with caller.node.hold(live.code) as live:
        await live.log.commit(lambda now, _: coaching.note_hint(now, given))
    return Hint(room.moves.ply, move, given.path)


async def review(caller: Caller, request: requests.Review, tell: _Tell) -> Review:
    """`tell` hears how it is getting on, if the request asks for that."""
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    game, context = coaching.game_to_review(room), caller.node.context
    await fair_play.require_unaided_at(caller, room)
    assert room.ended
    # A failover can give a room another ending, which is another game.
    name = f"{live.code}:{room.moves.ply}:{room.ended.at}"
    stored = StoredReview(context, name, context.lifetimes.ended)
    return await _review(caller, stored, game, live.code, tell if request.progress else None)


async def review_record(caller: Caller, request: reviews.ReviewRecord, tell: _Tell) -> Review:
    reading = partial(rendering.game_to_review, request.data)
    game = await caller.compute(reading, records.moves_in(request.data))
    await fair_play.require_unaided(caller, game.first, game.moves)
    stored = StoredReview(caller.node.context, f"record:{game.digest()}", _RECORD_KEPT_MS)
    return await _review(caller, stored, game, "", tell if request.progress else None)


async def judge(caller: Caller, request: reviews.Judge) -> float:
    state = engine.set_up(request.game, request.options, request.position)
    coaching.require_coach(state.game)
    # A worker that met an illegal move would take it for its own failure.
    engine.play_through(state, [request.move])
    await fair_play.require_unaided(caller, state)
    return await caller.node.coach.judge(state, request.move, partial(pay, caller))


async def _review(
    caller: Caller, stored: StoredReview, game: coaching.PlayedGame, code: str, tell: _Tell | None
) -> Review:
    def report(progress: Progress) -> None:
        if tell:
            tell(notices.Reviewing(code, progress.ahead, progress.done, len(game.moves)))

    return await caller.node.coach.review(stored, game, partial(pay, caller), report)


def _accounts(caller: Caller) -> tuple[TokenBucket, TokenBucket]:
    return caller.quotas.coach[caller.player], caller.quotas.address_coach[caller.address]


def pay(caller: Caller, seconds: float) -> None:
    own, shared = _accounts(caller)
    quotas.require(own, "coach", seconds)
    quotas.take(shared, "coach", seconds)
    own.spend(seconds)
