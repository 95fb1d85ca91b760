"""The tables of clubs."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from hopstar_server.archive.tables.base import metadata

clubs = Table(
    "clubs",
    metadata,
    Column("club", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("chat", Text, nullable=False),
    # Whether the members with cards may meet strangers.
    Column("strangers", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # organiser, member or applicant
    Column("role", Text, nullable=False),
    # The code on the member's card. It is kept as it is, so that the sheet can be printed again.
    Column("card", Text),
    Column("joined_at", BigInteger, nullable=False),
    Index("club_members_by_player", "player"),
    Index("club_members_by_card", "card", unique=True),
)
