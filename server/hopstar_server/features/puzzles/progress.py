"""Practice that follows a player's rating, and their results."""

from contextlib import suppress
from datetime import date, timedelta

from hopstar_engine.puzzles import Puzzle, collection, daily
from hopstar_protocol import puzzles as messages
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import Mistake
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller
from hopstar_server.features.puzzles import mistakes, solving

_BETWEEN_MISTAKES = 3
_RETRY_MS = 20 * 3_600_000
"""A mistake that was not put right comes back the next day."""
_LATEST_REPORT = timedelta(days=30)


async def practice(caller: Caller, request: messages.Practice) -> messages.PuzzleOk:
    archive, kind, avoid = await caller.archive(), request.kind, request.avoid
    if kind == "mistake":
        return messages.PuzzleOk(request.id, await _next_mistake(caller))
    rating, seen = await archive.puzzles.standing(caller.asker)
    task = None
    if kind is None:
        caller.node.context.spawn(_search_if_possible(caller))
        if seen and all(map(collection.by_id, avoid[-_BETWEEN_MISTAKES:])):
            task = await archive.mistakes.due(caller.asker, caller.now())
    task = task or await solving.suited(caller, rating, seen.union(avoid), kind)
    return messages.PuzzleOk(request.id, task)


async def done(caller: Caller, request: messages.PuzzleDone) -> messages.PuzzleDoneOk:
    archive, found = await caller.archive(), await solving.find(caller, request.puzzle)
    date_ = request.date if request.date and _counts_for(caller, request.date, found) else None
    quotas.take(caller.quotas.puzzle_results[caller.address], "puzzle_results")
    is_solved = await solving.judge(caller, found, request.moves) == ()
    asker, now, slips, change = caller.asker, caller.now(), (request.misses, request.hints), 0
    if isinstance(found, Mistake):
        is_learnt = is_solved and not any(slips)
        await archive.mistakes.put_off(asker, found.task, None if is_learnt else now + _RETRY_MS)
    else:
        result = messages.PuzzleResult(found.id, found.rating, is_solved, *slips, now)
        day = messages.DayResult(date_, *slips) if date_ and is_solved else None
        change = await archive.puzzles.record(asker, result, day)
    return messages.PuzzleDoneOk(request.id, await archive.puzzles.progress(asker, now), change)


async def progress(caller: Caller, request: messages.PuzzleProgress) -> messages.PuzzleProgressOk:
    found = await (await caller.archive()).puzzles.progress(caller.asker, caller.now())
    return messages.PuzzleProgressOk(request.id, found)


def _counts_for(caller: Caller, day: date, found: Puzzle | Mistake) -> bool:
    """A result may come late, from a device that could not send it on the day."""
    solving.require_begun(caller, day)
    if daily(day) != found:
        raise Refusal("bad_request", "`puzzle` is not the puzzle of that `date`.")
    return solving.latest_date(caller) - day <= _LATEST_REPORT


async def _next_mistake(caller: Caller) -> messages.Task:
    due = (await caller.archive()).mistakes.due
    if task := await due(caller.asker, caller.now()):
        return task
    await mistakes.search_latest_games(caller)
    if task := await due(caller.asker, caller.now()):
        return task
    raise Refusal("not_allowed", "No mistake of yours waits for practice.", "no_mistakes")


async def _search_if_possible(caller: Caller) -> None:
    with suppress(Refusal):
        await mistakes.search_latest_games(caller)
