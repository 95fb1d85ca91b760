"""The tables of tournaments. `tournament_rows` says what the columns mean."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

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
    # `Terms`, as JSON.
    Column("terms", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("capacity", Integer, nullable=False),
    Column("rounds", Integer),
    Column("paired", Integer, nullable=False),
    Column("bell", Integer, nullable=False),
    Column("closing", Boolean, nullable=False),
    Column("waiting_for", Text),
    Column("paused_at", BigInteger),
    Column("ends_at", BigInteger),
    Column("active_at", BigInteger, nullable=False),
    Column("announcement", Text),
    Column("announcer", Text),
    Column("announced_at", BigInteger),
    Column("orders", Integer, nullable=False),
    Column("visit_at", BigInteger, nullable=False),
    # When a director must next look at it. Null once it has ended.
    Column("due_at", BigInteger),
    Column("version", BigInteger, nullable=False),
    Index("tournaments_by_club", "club", "created_at"),
    Index("tournaments_by_organiser", "organiser"),
    Index("tournaments_by_due_time", "due_at"),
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
    Column("starter", Boolean, nullable=False),
    Column("forfeits", Integer, nullable=False),
    Column("free_at", BigInteger, nullable=False),
    Index("entrants_by_player", "player"),
)

# `seats`, `places` and `forfeits` are JSON. `places` is null while the game is in play.
pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("room", Text),
    Column("seats", Text, nullable=False),
    Column("places", Text),
    Column("forfeits", Text, nullable=False),
    Column("corrected", Boolean, nullable=False),
    Column("ended_at", BigInteger),
    Index("pairings_by_room", "room"),
)

# The keys of the requests that have taken effect, so that a late repeat undoes nothing.
tournament_requests = Table(
    "tournament_requests",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("key", LargeBinary, primary_key=True),
)
