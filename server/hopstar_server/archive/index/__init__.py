"""The queries that a node may call. Only the type checker reads this, to check those calls."""

from hopstar_server.archive.index.clubs import ClubQueries
from hopstar_server.archive.index.players import PlayerQueries
from hopstar_server.archive.index.puzzles import PuzzleQueries
from hopstar_server.archive.index.ratings import RatingQueries
from hopstar_server.archive.index.safety import SafetyQueries
from hopstar_server.archive.index.tournaments import TournamentQueries


class Queries(
    PlayerQueries, ClubQueries, TournamentQueries, SafetyQueries, RatingQueries, PuzzleQueries
):
    """An attribute for each module of queries, under that module's name."""
