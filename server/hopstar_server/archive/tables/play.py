"""The tables of games."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from hopstar_server.archive.tables.base import metadata

games = Table(
    "games",
    metadata,
    Column("room", Text, primary_key=True),
    Column("opened_at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The end of the log that this row was made from, and when that was read.
    Column("seq", Integer, nullable=False),
    Column("head", LargeBinary, nullable=False),
    Column("read_at", BigInteger, nullable=False),
    # A `GameSummary`, as JSON.
    Column("summary", Text, nullable=False),
    Column("club", Text),
    Index("games_by_time", "updated_at"),
    Index("games_by_club", "club", "status", "updated_at"),
)

# The logs of games that have ended. `games` and `members` can be rebuilt from them.
logs = Table(
    "logs",
    metadata,
    Column("room", Text, primary_key=True),
    Column("log", LargeBinary, nullable=False),
)

# `rows.Member`. It repeats some of `games`, so that a page of a player's games is one index range.
members = Table(
    "members",
    metadata,
    Column("room", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("listed", Boolean, nullable=False),
    Column("name", Text),
    Column("place", Integer),
    Column("result", Text),
    Column("my_turn", Boolean, nullable=False),
    Column("invited", Boolean, nullable=False),
    Column("awaited", Boolean, nullable=False),
    Column("news_seq", Integer, nullable=False),
    Column("put_away_seq", Integer, nullable=False, server_default="0"),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Index("members_by_time", "player", "updated_at", "room"),
    Index("members_by_status", "player", "status", "updated_at", "room"),
)
