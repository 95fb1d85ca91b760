"""Hints and reviews, worked out by the CPU workers. Reviews are done one at a time, in order."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from hopstar_engine import State
from hopstar_engine.coach import Assessment, assess
from hopstar_protocol.errors import Refusal
from hopstar_server.node.context import Context
from hopstar_server.node.workers.stored_review import Progress, Review, StoredReview
from hopstar_server.room import coaching
from hopstar_server.room.coaching import CLOSE_SECONDS, PlayedGame
from hopstar_server.store.contract import Unavailable

_SECONDS_A_MOVE = 0.015
_SECONDS_A_REVIEW = 3.0
_LEAST_SECONDS_A_MOVE = 0.003
_MOVES_AT_ONCE = 8
_REPORT_SECONDS = 0.25
_SHARE_SECONDS = 0.5


@dataclass(eq=False)
class _Underway:
    done: int = 0
    elsewhere: Progress | None = None
    """How far another node is, if that one is doing it."""


class Coach:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._hints = 0
        self._tries = 0
        self._reviews: dict[str, tuple[_Underway, asyncio.Task[Review | Refusal]]] = {}
        self._line: list[_Underway] = []
        self._turn = asyncio.Lock()

    def require_space_for_hint(self) -> None:
        self._require_space(self._hints)

    async def hint(self, state: State) -> tuple[str, float]:
        """A move, and the seconds of thinking that it was given."""
        self._hints += 1
        try:
            return await self._context.cpus.hint(state)
        finally:
            self._hints -= 1

    async def judge(self, state: State, move: str, pay: Callable[[float], None]) -> float:
        """A move's cost, measured as a lesson's is."""
        self._require_space(self._tries)
        pay(CLOSE_SECONDS)
        self._tries += 1
        try:
            return (await self._look_closely(state, move)).cost
        finally:
            self._tries -= 1

    async def review(
        self,
        stored: StoredReview,
        game: PlayedGame,
        pay: Callable[[float], None],
        report: Callable[[Progress], None],
    ) -> Review:
        """`pay` gets the seconds of work, and may refuse, only if nobody has asked before."""
        found = None if stored.name in self._reviews else await stored.read()
        if isinstance(found, Review):
            return found
        if stored.name not in self._reviews:
            if found is None:
                self._require_space(len(self._line))
                pay(_price(game))
            underway = _Underway(elsewhere=found)
            if found is None:
                self._line.append(underway)
            task = self._context.spawn(self._obtain(stored, game, underway))
            self._reviews[stored.name] = underway, task
        return await self._follow(*self._reviews[stored.name], report)

    def _require_space(self, waiting: int) -> None:
        if waiting >= self._context.limits.coach_requests_at_once:
            message = "The coach is busy. Try again shortly."
            raise Refusal("rate_limited", message, "coach", retry_after_ms=2000)

    def _progress(self, underway: _Underway) -> Progress:
        ahead = self._line.index(underway) if underway in self._line else 0
        return underway.elsewhere or Progress(ahead, underway.done)

    async def _follow(
        self,
        underway: _Underway,
        task: asyncio.Task[Review | Refusal],
        report: Callable[[Progress], None],
    ) -> Review:
        """One who stops waiting does not stop the review: it is kept for their return."""
        told = None
        while not task.done():
            if (progress := self._progress(underway)) != told:
                report(told := progress)
            await asyncio.wait([task], timeout=_REPORT_SECONDS)
        result = task.result()
        if isinstance(result, Refusal):
            raise result
        return result

    async def _obtain(
        self, stored: StoredReview, game: PlayedGame, underway: _Underway
    ) -> Review | Refusal:
        """A refusal is returned, as a background task that raises one is logged as a failure."""
        try:
            while found := await stored.claim(self._progress(underway)):
                if isinstance(found, Review):
                    return found
                self._leave_line(underway)
                underway.elsewhere = found
                await asyncio.sleep(_SHARE_SECONDS)
            underway.elsewhere = None
            return await self._compute_and_share(stored, game, underway)
        except Refusal as refusal:
            return refusal
        finally:
            self._leave_line(underway)
            del self._reviews[stored.name]

    async def _compute_and_share(
        self, stored: StoredReview, game: PlayedGame, underway: _Underway
    ) -> Review:
        if underway not in self._line:
            self._line.append(underway)
        computing = asyncio.create_task(self._compute(game, underway))
        try:
            while not (await asyncio.wait([computing], timeout=_SHARE_SECONDS))[0]:
                with suppress(Unavailable):
                    await stored.claim(self._progress(underway))
        finally:
            computing.cancel()
        review = computing.result()
        with suppress(Unavailable):
            await stored.keep(review)
        return review

    async def _compute(self, game: PlayedGame, underway: _Underway) -> Review:
        """A job for each move, so that a hint or a live game never waits for more than one."""
        states, seconds = [game.first], _seconds_a_move(game)
        judged: list[Assessment] = []
        asked: deque[asyncio.Task[Assessment]] = deque()
        async with self._turn:
            try:
                for ply, move in enumerate(game.moves, 1):
                    call = partial(assess, states[-1], move, seconds)
                    states.append(coaching.replay(states[-1], move))
                    asked.append(asyncio.create_task(self._context.cpus.advise(call)))
                    while len(asked) >= (1 if ply == len(game.moves) else _MOVES_AT_ONCE):
                        judged.append(await asked.popleft())
                        underway.done = len(judged)
                close = {
                    ply: await self._look_closely(states[ply], game.moves[ply])
                    for ply in coaching.suspects(game, states, judged)
                }
            finally:
                self._leave_line(underway)
                for task in asked:
                    task.cancel()
        return Review(
            tuple(tuple(round(moves, 1) for moves in each.to_go) for each in judged),
            tuple(coaching.review_seat(seat, game, states, close) for seat in range(game.seats)),
        )

    async def _look_closely(self, state: State, move: str) -> Assessment:
        return await self._context.cpus.advise(partial(assess, state, move, CLOSE_SECONDS))

    def _leave_line(self, underway: _Underway) -> None:
        if underway in self._line:
            self._line.remove(underway)


def _seconds_a_move(game: PlayedGame) -> float:
    return min(_SECONDS_A_MOVE, _SECONDS_A_REVIEW / max(len(game.moves), 1))


def _price(game: PlayedGame) -> float:
    first_look = max(_seconds_a_move(game), _LEAST_SECONDS_A_MOVE) * len(game.moves)
    return first_look + CLOSE_SECONDS * coaching.most_suspects(game)
