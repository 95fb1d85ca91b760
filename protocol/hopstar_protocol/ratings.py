"""Ratings and leaderboards."""

from msgspec import Struct

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Count, Request, RoomRequest, Word

__all__ = ["Leader", "Rating", "RatingChange", "RatingsOk"]

POINTS_A_RANK = 100
HISTORY_PAGE = 200
LEADERS = 100


class Rating(Struct, frozen=True):
    """`rank` is the strongest CPU that the player is a match for. `next` is None at the top.

    `points` rise by 100 a rank from 0 at the lowest, and `progress` is the part of the way to
    `next`. `mu` and `sigma` are openskill's. A `provisional` rating needs more `games` to be sure.
    """

    game: str
    rank: str
    next: str | None
    progress: float
    points: int
    games: int
    provisional: bool
    mu: float
    sigma: float


class RatingChange(Struct, frozen=True):
    """What a game that ended `at` did to a rating. Before the first game, `before.games` is 0."""

    room: str
    at: int
    place: int
    before: Rating
    after: Rating


class Leader(Struct, frozen=True):
    player: str
    name: str
    rating: Rating


class Ratings(Request, frozen=True, kw_only=True):
    """Get one's rating in each game that has one, the latest played first."""


class RatingsOk(Ok, frozen=True):
    """`listed_as` is the player's name on the public leaderboards, if they have opted in."""

    ratings: tuple[Rating, ...]
    listed_as: str | None


class RatingHistory(Request, frozen=True, kw_only=True):
    """List the changes of one's rating, newest first. `before` is the `next` of the page before."""

    game: Word
    before: Count | None = None


class RatingHistoryOk(Ok, frozen=True):
    """`ranks` are the game's, from the lowest."""

    changes: tuple[RatingChange, ...]
    next: int | None
    ranks: tuple[str, ...]


class RatingResult(RoomRequest, frozen=True, kw_only=True):
    """Ask what a game did to one's rating."""


class RatingResultOk(Ok, frozen=True):
    """None if the game has not ended, or did not count for this player."""

    change: RatingChange | None


class Leaderboard(Request, frozen=True, kw_only=True):
    """List the best at a game: the members of one's `club`, or else those who have opted in."""

    game: Word
    club: Word | None = None


class LeaderboardOk(Ok, frozen=True):
    """In order, with the provisional ratings after the others."""

    leaders: tuple[Leader, ...]


class ListMe(Request, frozen=True, kw_only=True):
    """Appear on the public leaderboards under the name of `hello`, or stop appearing."""

    listed: bool


RatingRequest = Ratings | RatingHistory | RatingResult | Leaderboard | ListMe
RatingReply = RatingsOk | RatingHistoryOk | RatingResultOk | LeaderboardOk
