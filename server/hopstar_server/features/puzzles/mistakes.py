"""Puzzles made of a player's own mistakes, as the coach's review finds them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from hopstar_engine import State
from hopstar_engine.puzzles.model import GAME
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.puzzles import Task
from hopstar_protocol.values import Lesson
from hopstar_server.archive.rows import Mistake
from hopstar_server.features import coach, reading
from hopstar_server.features.caller import Caller
from hopstar_server.room import engine

_WORTH_PRACTISING = 0.5
"""The least cost of a mistake, in moves."""
_GOOD_ENOUGH = 0.25


async def search_latest_games(caller: Caller) -> None:
    """It is paid for as the player's own reviews are. What is refused waits for the next time."""
    archive, asker = await caller.archive(), caller.asker
    for code in await archive.mistakes.unsearched(asker, GAME):
        with suppress(Refusal):
            found = await _mistakes_in(caller, code)
            await archive.mistakes.add(asker, code, found, caller.now())


async def find(caller: Caller, id_: str) -> Mistake | None:
    if named := re.fullmatch(r"([0-9A-Z]+)-([0-9]{1,6})", id_):
        return await (await caller.archive()).mistakes.find(caller.asker, named[1], int(named[2]))
    return None


async def judge(caller: Caller, mistake: Mistake, moves: Sequence[str]) -> tuple[str, ...] | None:
    """A real game seldom has just one good move, so any that the coach finds as good will do."""
    task, better = mistake
    if len(moves) != 1:
        return None if moves else better[:1]
    state = engine.set_up(GAME, task.options, task.position)
    reached = engine.play_through(state, moves)[0].position
    if any(reached == state.play(move).position for move in better):
        return ()
    if task.played and reached == state.play(task.played).position:
        return None
    cost = await caller.node.coach.judge(state, moves[0], partial(coach.pay, caller))
    return () if cost < _GOOD_ENOUGH else None


async def _mistakes_in(caller: Caller, code: str) -> list[Mistake]:
    request = requests.Review(id="", room=code)
    review = await coach.review(caller, request, lambda _: None)
    _, _, room = await reading.room(caller, request)
    lessons = [
        lesson
        for seat, verdict in zip(room.seats, review.seats, strict=True)
        if seat.player in caller.person.ids
        for lesson in verdict.lessons
        if lesson.cost >= _WORTH_PRACTISING
    ]
    moves = [one.move for one in room.moves.forwards()]
    making = partial(_as_puzzles, code, room.start(), moves, lessons)
    return await caller.compute(making, len(moves)) if lessons else []


def _as_puzzles(
    code: str, start: State, moves: Sequence[str], lessons: Sequence[Lesson]
) -> list[Mistake]:
    _, frames = engine.play_through(start, moves)

    def mistake(lesson: Lesson) -> Mistake:
        ply, options = lesson.ply, dict(start.options)
        state = engine.set_up(GAME, options, frames[ply].position)
        ends = {(path[0], path[-1]) for path in lesson.hints}
        paths = ((move, state.play(move).path) for move in state.legal_moves())
        hinted = (move for move, path in paths if (path[0], path[-1]) in ends)
        board = options, state.position
        task = Task(f"{code}-{ply}", "best", *board, par=1, room=code, ply=ply, played=moves[ply])
        return Mistake(task, (lesson.better, *hinted))

    return list(map(mistake, lessons))
