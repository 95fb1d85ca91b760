"""The tables of blocks, bans and reports."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from hopstar_server.archive.tables.base import metadata

blocks = Table(
    "blocks",
    metadata,
    Column("player", Text, primary_key=True),
    Column("other", Text, primary_key=True),
    Column("name", Text),
    Column("blocked_at", BigInteger, nullable=False),
    Index("blocks_by_other", "other"),
)

bans = Table(
    "bans",
    metadata,
    Column("player", Text, primary_key=True),
    Column("until", BigInteger),
    Column("network", Boolean, nullable=False),
)

# Those who have used one of the operator's invitations.
invited = Table(
    "invited",
    metadata,
    Column("player", Text, primary_key=True),
)
