"""What becomes of a player's puzzles when they are merged into another, or erased."""

from sqlalchemy import Connection, delete

from hopstar_server.archive.database import upsert
from hopstar_server.archive.tables.puzzles import (
    puzzle_days,
    puzzle_games,
    puzzle_mistakes,
    puzzle_results,
)

_TABLES = puzzle_results, puzzle_days, puzzle_games, puzzle_mistakes


def merge(db: Connection, former: str, player: str, now: int) -> None:
    """Where both have a row, that of the player who remains is kept."""
    for table in _TABLES:
        taken = db.execute(delete(table).where(table.c.player == former).returning(table))
        upsert(db, table, [{**row, "player": player} for row in taken.mappings()], overwrite=False)


def erase(db: Connection, player: str, now: int) -> None:
    for table in _TABLES:
        db.execute(delete(table).where(table.c.player == player))
