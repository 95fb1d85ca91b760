"""Hints and reviews, worked out by the CPU workers behind the live games."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from hopstar_engine import State
from hopstar_engine.bots import choose_move, is_compiled, levels
from hopstar_engine.coach import assess
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import SeatReview
from hopstar_server.node.context import Context
from hopstar_server.room import coaching
from hopstar_server.room.state import Room

HINT_SECONDS = 0.4
_SECONDS_A_MOVE = 0.03
_SECONDS_A_REVIEW = 6.0
_REVIEWS_KEPT = 64


class Review(NamedTuple):
    to_go: tuple[tuple[float, ...], ...]
    seats: tuple[SeatReview, ...]


class Coach:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._in_progress = 0
        self._reviews: dict[str, asyncio.Future[Review]] = {}

    async def hint(self, state: State) -> str:
        level = levels(state.game)[-1]
        with self._counted():
            call = partial(choose_move, state, level, HINT_SECONDS)
            return await self._context.cpus.advise(call, is_compiled(state.game, level))

    def review_seconds(self, code: str, room: Room) -> float:
        """The work that a review would take. A table shares one, so only the first pays."""
        if code in self._reviews:
            return 0
        return min(_SECONDS_A_REVIEW, _SECONDS_A_MOVE * room.moves.ply)

    async def review(self, code: str, room: Room) -> Review:
        if code not in self._reviews:
            seconds = self.review_seconds(code, room)
            self._reviews[code] = self._context.spawn(self._review(code, room, seconds))
            for old in list(self._reviews)[:-_REVIEWS_KEPT]:
                del self._reviews[old]
        # One who stops waiting must not cancel it for the others.
        return await asyncio.shield(self._reviews[code])

    async def _review(self, code: str, room: Room, seconds: float) -> Review:
        """A job for each move, so that a live game never waits for more than one."""
        moves = [played.move for played in room.moves.forwards()]
        try:
            with self._counted():
                states = await asyncio.to_thread(coaching.states_of, room.start(), moves)
                calls = (
                    partial(assess, state, move, seconds / len(moves))
                    for state, move in zip(states, moves, strict=False)
                )
                judged = [await self._context.cpus.advise(call, compiled=True) for call in calls]
        except Exception:
            self._reviews.pop(code, None)
            raise
        return Review(
            tuple(tuple(round(moves, 1) for moves in each.to_go) for each in judged),
            tuple(coaching.review_seat(seat, states, judged) for seat in range(len(room.seats))),
        )

    def require_space(self) -> None:
        if self._in_progress >= self._context.limits.coach_requests_at_once:
            message = "The coach is busy. Try again shortly."
            raise Refusal("rate_limited", message, "coach", retry_after_ms=2000)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        self._in_progress += 1
        try:
            yield
        finally:
            self._in_progress -= 1
