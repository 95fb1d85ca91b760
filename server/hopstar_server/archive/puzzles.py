"""A player's results in puzzles, and their solo races."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Row, func, select

from hopstar_engine.puzzles.practice import rating_after, streak_of
from hopstar_protocol.history import GameSummary
from hopstar_protocol.puzzles import DayResult, Progress, PuzzleData, PuzzleResult
from hopstar_server.archive import mistakes, players
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables import games, members
from hopstar_server.archive.tables.puzzles import puzzle_days, puzzle_mistakes, puzzle_results

_DAYS_LISTED = 35
_RACES_READ = 1000


@writes
def record(db: Connection, asker: Asker, result: PuzzleResult, day: DayResult | None) -> int:
    """Keep what is the first for its puzzle or its day. Gives the change in the rating."""
    player = players.player_of(db, asker)
    # The rating follows the order of the results, so no two may have the same time.
    latest = db.scalar(select(func.max(puzzle_results.c.at)).filter_by(player=player)) or 0
    result = replace(result, at=max(result.at, latest + 1))
    upsert(db, puzzle_results, [{"player": player, **asdict(result)}], overwrite=False)
    upsert(db, puzzle_days, [{"player": player, **asdict(day)}] if day else [], overwrite=False)
    results = _results(db, player)
    # A request that is sent again gets the same answer.
    is_this = replace(results[-1], at=result.at) == result
    return _rating(results) - _rating(results[:-1]) if is_this else 0


@reads
def progress(db: Connection, asker: Asker, now: int) -> Progress:
    player = players.player_of(db, asker)
    results, days = _results(db, player), _days(db, player)
    streak = streak_of(day.date for day in days)
    due = puzzle_mistakes.c.player == player, puzzle_mistakes.c.due_at <= now
    return Progress(
        rating=_rating(results),
        solved=sum(result.solved for result in results),
        streak=streak.days,
        longest_streak=streak.longest,
        days=tuple(days[:_DAYS_LISTED]),
        mistakes=db.execute(select(func.count()).where(*due)).scalar_one(),
    )


@reads
def standing(db: Connection, asker: Asker) -> tuple[int, set[str]]:
    """The player's rating, and the puzzles that they have had a go at."""
    results = _results(db, players.player_of(db, asker))
    return _rating(results), {result.puzzle for result in results}


@reads
def everything(db: Connection, asker: Asker) -> PuzzleData:
    player = players.player_of(db, asker)
    return PuzzleData(
        tuple(_results(db, player)), tuple(_days(db, player)), mistakes.tasks_of(db, player)
    )


@reads
def finished_alone(db: Connection, asker: Asker, game: str) -> list[GameSummary]:
    """The latest games with one seat that the player has played to the finish, shortest first."""
    mine, theirs = members.c, members.alias().c
    rivals = select(1).where(theirs.room == mine.room, theirs.place > 1).exists()
    won = mine.game == game, mine.status == "ended", mine.result == "win", ~rivals
    query = select(games.c.room, games.c.summary).where(games.c.room == mine.room, *won)
    query = query.where(mine.player == players.player_of(db, asker))
    rows = db.execute(query.order_by(mine.updated_at.desc()).limit(_RACES_READ))
    found = (one for one in map(_summary, rows) if len(one.seats) == 1 and one.reason == "finished")
    return sorted(found, key=lambda one: (one.ply, one.updated_at))


def _summary(row: Row[*tuple[Any, ...]]) -> GameSummary:
    return replace(msgspec.json.decode(row.summary, type=GameSummary), room=row.room)


def _results(db: Connection, player: str) -> list[PuzzleResult]:
    """The oldest first."""
    mine = puzzle_results.c
    query = select(*mine[PuzzleResult.__struct_fields__]).where(mine.player == player)
    return [PuzzleResult(*row) for row in db.execute(query.order_by(mine.at, mine.puzzle))]


def _days(db: Connection, player: str) -> list[DayResult]:
    """The latest first."""
    mine = puzzle_days.c
    query = select(mine.date, mine.misses, mine.hints).where(mine.player == player)
    return [DayResult(*row) for row in db.execute(query.order_by(mine.date.desc()))]


def _rating(results: list[PuzzleResult]) -> int:
    return rating_after((r.rating, r.solved and not (r.misses or r.hints)) for r in results)
