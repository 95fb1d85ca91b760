"""The tables of tournaments."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from hopstar_server.archive.tables.base import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("title", Text),
    Column("club", Text),
    Column("organiser", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("tournaments_by_club", "club", "created_at"),
    Index("tournaments_by_organiser", "organiser"),
)

# Tables name an entrant by `number`, so that merging or erasing a player changes only this row.
entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("name", Text),
    Column("status", Text, nullable=False),
    # The table that they are called to, from when it is open until their game ends.
    Column("room", Text),
    Index("entrants_by_player", "player"),
)
