"""Clubs, tournaments, and what keeps a public server safe."""

from alembic import op
from sqlalchemy import Column, Text

from hopstar_server.archive.tables import metadata

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("games", Column("club", Text))
    op.create_index("games_by_club", "games", ["club", "status", "updated_at"])
    metadata.create_all(op.get_bind())
