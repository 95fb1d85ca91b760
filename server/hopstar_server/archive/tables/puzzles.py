"""The tables of players' puzzles. Ratings and streaks are worked out from these when asked for."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, Table, Text

from hopstar_server.archive.tables.base import metadata

# A player's first go at each puzzle. `rating` is the puzzle's.
puzzle_results = Table(
    "puzzle_results",
    metadata,
    Column("player", Text, primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("misses", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
)

puzzle_days = Table(
    "puzzle_days",
    metadata,
    Column("player", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    Column("misses", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
)

# The games that have been searched for a player's mistakes.
puzzle_games = Table(
    "puzzle_games",
    metadata,
    Column("player", Text, primary_key=True),
    Column("room", Text, primary_key=True),
    Index("puzzle_games_by_room", "room"),
)

puzzle_mistakes = Table(
    "puzzle_mistakes",
    metadata,
    Column("player", Text, primary_key=True),
    Column("room", Text, primary_key=True),
    Column("ply", Integer, primary_key=True),
    # A `Task`, as JSON.
    Column("task", Text, nullable=False),
    # Moves, with spaces between.
    Column("better", Text, nullable=False),
    # When it is next to be practised. Null once it has been put right unaided.
    Column("due_at", BigInteger),
    Index("puzzle_mistakes_by_room", "room"),
)
