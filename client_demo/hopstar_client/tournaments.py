"""A tournament: entering it, and being called to its tables."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from hopstar_client.connection import Connection, Reply
from hopstar_client.room import Room
from hopstar_protocol import tournaments
from hopstar_protocol.codes import fold_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.replies import Ok

if TYPE_CHECKING:
    from hopstar_client.client import Client


class Tournament:
    """A `Client` makes these."""

    def __init__(self, client: "Client", connection: Connection, code: str) -> None:
        self.code = fold_code(code)
        self._client = client
        self._connection = connection

    async def read(self) -> tournaments.TournamentOk:
        """Its `status`, `round`, `tables` and `standings` now."""
        return await self._ask(tournaments.Tournament, tournaments.TournamentOk)

    async def join(self) -> None:
        await self._ask(tournaments.TournamentJoin, Ok)

    async def leave(self) -> None:
        """Stop being paired, and forfeit any game in play."""
        await self._ask(tournaments.TournamentLeave, Ok)

    async def start(self, round: int = 1) -> None:
        """As an organiser, start this round now."""
        await self._ask(tournaments.TournamentStart, Ok, round=round)

    async def tables(self) -> AsyncIterator[Room]:
        """Each of this player's tables, with them seated, until it ends or they are out of it.

        A room is no longer watched once the loop goes on to the next.
        """
        seen: set[str | None] = {None}

        def calls() -> list[str | None]:
            entered = self._client.access.tournaments
            return [one.room for one in entered if one.tournament == self.code]

        while await self._client.wait_for(lambda: not calls() or calls()[0] not in seen):
            code = next(iter(calls()), None)
            if code is None:
                return
            seen.add(code)
            try:
                room = await self._client.join(code)
            except Refusal as refusal:
                # The tournament goes on past a room that is lost, or whose organiser has barred us.
                is_lost = refusal.code in ("unknown_room", "unreadable_room")
                if not (is_lost or refusal.reason == "removed"):
                    raise
                continue
            yield room
            await room.unwatch()

    async def _ask(
        self, kind: type[tournaments.AboutTournament], reply: type[Reply], /, **fields: Any
    ) -> Reply:
        return await self._connection.ask(kind, reply, tournament=self.code, **fields)
