"""A player's ratings, and the leaderboards."""

from collections.abc import AsyncIterator

from hopstar_client.addresses import Invitation
from hopstar_client.connection import Connection
from hopstar_client.paging import pages
from hopstar_protocol import ratings
from hopstar_protocol.replies import Ok


class Ratings:
    """A `Client` has one, as `client.ratings`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._ask = connection.ask

    async def read(self) -> ratings.RatingsOk:
        """The player's rating in each game that has one, and their name on public leaderboards."""
        return await self._ask(ratings.Ratings, ratings.RatingsOk)

    async def history(self, game: str) -> AsyncIterator[ratings.RatingChange]:
        """What each game did to the rating, newest first, fetched a page at a time."""
        kinds = ratings.RatingHistory, ratings.RatingHistoryOk
        async for page in pages(self._connection, *kinds, game=game):
            for change in page.changes:
                yield change

    async def result(self, room: str) -> ratings.RatingChange | None:
        """What that game did to the rating. None if it has not ended, or did not count."""
        code = Invitation.read(room).room
        return (await self._ask(ratings.RatingResult, ratings.RatingResultOk, room=code)).change

    async def leaderboard(self, game: str, club: str | None = None) -> tuple[ratings.Leader, ...]:
        """The best first: a club's members, or else those who have opted in."""
        reply = await self._ask(ratings.Leaderboard, ratings.LeaderboardOk, game=game, club=club)
        return reply.leaders

    async def list_me(self, listed: bool = True) -> None:
        """Appear on the public leaderboards under this client's name, or stop appearing."""
        await self._ask(ratings.ListMe, Ok, listed=listed)
