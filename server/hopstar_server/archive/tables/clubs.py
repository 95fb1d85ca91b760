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
    # The joining link is closed, needs approval or is open.
    Column("joining", Text, nullable=False, server_default="closed"),
    Column("key", Text),
    # It rises with each change to the club or its members.
    Column("version", BigInteger, nullable=False, server_default="0"),
    Index("clubs_by_key", "key", unique=True),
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
    # No two of a club's are the same, so that a pasted list keeps its order.
    Column("joined_at", BigInteger, nullable=False),
    Index("club_members_by_player", "player"),
    Index("club_members_by_card", "card", unique=True),
)

# Those who had a card and were removed. Nobody but an organiser could ever erase them, so the
# eraser does once their club is gone.
club_leavers = Table(
    "club_leavers",
    metadata,
    Column("player", Text, primary_key=True),
    Column("club", Text, nullable=False),
    Column("name", Text, nullable=False),
    Index("club_leavers_by_club", "club"),
)
