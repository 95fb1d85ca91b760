"""The tables of ratings."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from hopstar_server.archive.tables.base import metadata

# The seats of each game that has counted. They outlast the game's row and its log.
rated_seats = Table(
    "rated_seats",
    metadata,
    Column("room", Text, primary_key=True),
    Column("opened_at", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    # The order in which games were counted.
    Column("number", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("place", Integer, nullable=False),
    # Whose rating it changed, or else the CPU's level, if either.
    Column("player", Text),
    Column("level", Text),
    # The strength that the other seats met. It is `frozen` once it cannot be worked out again,
    # because its player was erased or merged. So that never changes anybody else's rating.
    Column("met_mu", Double, nullable=False),
    Column("met_sigma", Double, nullable=False),
    Column("frozen", Boolean, nullable=False),
    # The player's rating before and after, and how many games it then rested on.
    Column("old_mu", Double),
    Column("old_sigma", Double),
    Column("mu", Double),
    Column("sigma", Double),
    Column("games", Integer),
    Index("rated_seats_by_number", "number"),
    Index("rated_seats_by_player", "player", "game", "number"),
)

# Each player's latest row of `rated_seats` in each game.
ratings = Table(
    "ratings",
    metadata,
    Column("player", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
)

# Those who have opted in to the public leaderboards.
listed_players = Table(
    "listed_players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("name", Text, nullable=False),
)
