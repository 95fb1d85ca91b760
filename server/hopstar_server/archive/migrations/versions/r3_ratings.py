"""Ratings and leaderboards."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "rated_seats",
        Column("room", Text, primary_key=True),
        Column("opened_at", BigInteger, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("number", BigInteger, nullable=False),
        Column("game", Text, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
        Column("place", Integer, nullable=False),
        Column("player", Text),
        Column("level", Text),
        Column("met_mu", Double, nullable=False),
        Column("met_sigma", Double, nullable=False),
        Column("frozen", Boolean, nullable=False),
        Column("old_mu", Double),
        Column("old_sigma", Double),
        Column("mu", Double),
        Column("sigma", Double),
        Column("games", Integer),
    )
    op.create_index("rated_seats_by_number", "rated_seats", ["number"])
    op.create_index("rated_seats_by_player", "rated_seats", ["player", "game", "number"])
    op.create_table(
        "ratings",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("mu", Double, nullable=False),
        Column("sigma", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
    )
    op.create_table(
        "listed_players",
        Column("player", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
