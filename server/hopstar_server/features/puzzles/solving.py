"""Getting a puzzle and having it judged. Only a player's own mistakes need the archive."""

from collections.abc import Container, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import partial
from random import Random

from hopstar_engine import IllegalMove
from hopstar_engine.puzzles import Puzzle, collection, daily, practice, solution_after
from hopstar_protocol import puzzles as messages
from hopstar_protocol.errors import Refusal
from hopstar_protocol.puzzles import Kind, Task
from hopstar_server.archive.rows import Mistake
from hopstar_server.features.caller import Caller
from hopstar_server.features.puzzles import mistakes
from hopstar_server.room import engine

_FIRST_TIME_ZONE = timedelta(hours=14)


async def puzzle(caller: Caller, request: messages.Puzzle) -> messages.PuzzleOk:
    if request.date:
        require_begun(caller, request.date)
        task = _task(daily(request.date))
    elif request.rating is not None:
        task = await suited(caller, request.rating, request.avoid, request.kind)
    else:
        found = await find(caller, request.puzzle or "")
        task = found.task if isinstance(found, Mistake) else _task(found)
    return messages.PuzzleOk(request.id, task)


async def try_moves(caller: Caller, request: messages.PuzzleTry) -> messages.PuzzleTryOk:
    found = await find(caller, request.puzzle)
    return messages.PuzzleTryOk(request.id, await judge(caller, found, request.moves))


async def find(caller: Caller, id_: str) -> Puzzle | Mistake:
    if found := collection.by_id(id_) or await mistakes.find(caller, id_):
        return found
    raise Refusal("bad_request", "`puzzle` is not the id of a puzzle.", "unknown_puzzle")


async def judge(
    caller: Caller, found: Puzzle | Mistake, moves: Sequence[str]
) -> tuple[str, ...] | None:
    """As `solution_after`."""
    if isinstance(found, Mistake):
        return await mistakes.judge(caller, found, moves)
    return await caller.node.context.jobs.run_tiny(caller.payer, partial(_judge, found, moves))


async def suited(caller: Caller, rating: int, seen: Container[str], kind: Kind | None) -> Task:
    choose = partial(practice.next_puzzle, rating, seen, kind, latest_date(caller), Random())
    return _task(await caller.node.context.jobs.run_tiny(caller.payer, choose))


def latest_date(caller: Caller) -> date:
    """Today, where the day begins first."""
    return (datetime.fromtimestamp(caller.now() / 1000, UTC) + _FIRST_TIME_ZONE).date()


def require_begun(caller: Caller, day: date) -> None:
    if day > latest_date(caller):
        raise Refusal("not_allowed", "That `date` has not begun anywhere yet.", "not_yet")


def _judge(found: Puzzle, moves: Sequence[str]) -> tuple[str, ...] | None:
    try:
        return solution_after(found, moves)
    except IllegalMove as error:
        raise engine.refusal(error) from None


def _task(found: Puzzle) -> Task:
    options, lesson = dict(found.options), collection.lesson_of(found.id)
    return Task(found.id, found.kind, options, found.position, found.par, found.rating, lesson)
