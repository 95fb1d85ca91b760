"""Players' results in puzzles, and the mistakes of their games."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "puzzle_results",
        Column("player", Text, primary_key=True),
        Column("puzzle", Text, primary_key=True),
        Column("rating", Integer, nullable=False),
        Column("solved", Boolean, nullable=False),
        Column("misses", Integer, nullable=False),
        Column("hints", Integer, nullable=False),
        Column("at", BigInteger, nullable=False),
    )
    op.create_table(
        "puzzle_days",
        Column("player", Text, primary_key=True),
        Column("date", Date, primary_key=True),
        Column("misses", Integer, nullable=False),
        Column("hints", Integer, nullable=False),
    )
    op.create_table(
        "puzzle_games",
        Column("player", Text, primary_key=True),
        Column("room", Text, primary_key=True),
    )
    op.create_index("puzzle_games_by_room", "puzzle_games", ["room"])
    op.create_table(
        "puzzle_mistakes",
        Column("player", Text, primary_key=True),
        Column("room", Text, primary_key=True),
        Column("ply", Integer, primary_key=True),
        Column("task", Text, nullable=False),
        Column("better", Text, nullable=False),
        Column("due_at", BigInteger),
    )
    op.create_index("puzzle_mistakes_by_room", "puzzle_mistakes", ["room"])
