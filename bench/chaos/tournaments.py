"""Groups that play one tournament after another, with players who drop out and fail to show."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from bench.chaos.tables import Tally, make_move
from bench.chaos.witness import Witness
from hopstar_client.room import Room
from hopstar_client.tournaments import Tournament
from hopstar_protocol import clubs
from hopstar_protocol.errors import Refusal


class _Format(NamedTuple):
    """`ghosts` are those of the `people` who enter and never sit down."""

    system: str
    table_size: int
    people: int
    ghosts: int
    terms: dict[str, Any]
    in_a_club: bool = False


# The first is the quickest, as a short run has only that.
_FORMATS = (
    _Format("round_robin", 2, 4, 0, {"auto_rounds": False, "wait_ms": 2000}, in_a_club=True),
    _Format("swiss", 3, 14, 1, {"rounds": 3, "cpu_level": "easy", "wait_ms": 5000}),
    _Format("arena", 2, 9, 1, {"duration_ms": 20_000, "odd": "bye", "wait_ms": 5000}),
    _Format("swiss", 2, 7, 1, {"rounds": 3, "odd": "bye", "wait_ms": 5000}, in_a_club=True),
)
_SHARE_MISSED = 0.05
_SHARE_RECONNECTING = 0.25
_LONGEST_GAME = 40
# A tournament's CPUs take most of a second over each move.
_LONGEST_GAME_WITH_A_CPU = 4
_LOOK_SECONDS = 0.25
# A CPU has covered the turn, or the game was forfeited or ended as it stood.
_OVERTAKEN = "stale", "not_your_turn"
_NOT_YET = "too_few_players", "tournament_ended"


class Series:
    """`pages` has each tournament's page as it ended, or None if it has not."""

    def __init__(
        self, number: int, nodes: Sequence[str], seed: int, patience: float, tally: Tally
    ) -> None:
        self._chance = chance = Random(f"{seed} series {number}")
        self._format = _FORMATS[number % len(_FORMATS)]
        self._tally = tally
        self._club: str | None = None
        self.pages: dict[str, object] = {}
        self.clients = [
            Witness(chance.sample(nodes, len(nodes)), f"entrant {number}.{place}", patience)
            for place in range(1 + self._format.people)
        ]
        self._organiser, *self._players = self.clients

    async def connect(self) -> None:
        """A club's players sign in with their cards."""
        organiser = await self._organiser.connect()
        if self._format.in_a_club:
            made = await organiser.ask(clubs.ClubCreate, clubs.ClubCreateOk, title="Chaos")
            self._club, names = made.club, [player.name for player in self._players]
            added = await organiser.ask(clubs.ClubAdd, clubs.ClubAddOk, club=made.club, names=names)
            for player, card in zip(self._players, added.cards, strict=True):
                player.hold_card(card.code)
        for player in self._players:
            await player.connect()

    async def play(self) -> None:
        with self._tally.noting_refusals(lambda: next(reversed(self.pages), "")):
            while not (self.pages and self._tally.closing):
                await self._play_one()

    async def _play_one(self) -> None:
        system, size, _, ghosts, terms, _ = self._format
        tournament = await self._organiser.create_tournament(
            "diamond", system, size, club=self._club, **terms
        )
        code = tournament.code
        self.pages[code] = None
        await asyncio.gather(*(self._enter(player, code) for player in self._players))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._organise(tournament))
            for player in self._players[ghosts:]:
                tasks.create_task(self._attend(player, code, Random(self._chance.random())))

    async def _enter(self, player: Witness, code: str) -> None:
        if not self._club:
            await player.tournament(code).join()
        await player.wait_for(lambda: code in player.calls_now())

    async def _organise(self, tournament: Tournament) -> None:
        while (page := await tournament.read()).status != "ended":
            if page.status == "waiting" or page.waiting_for:
                with _unless(*_NOT_YET):
                    await tournament.start(page.round + 1)
            await asyncio.sleep(_LOOK_SECONDS)
        self.pages[tournament.code] = page

    async def _attend(self, player: Witness, code: str, chance: Random) -> None:
        """Go to each table that `access` calls them to, until it has the tournament no more."""
        seen: set[str | None] = {None}
        while True:
            await player.wait_for(lambda: player.calls_now().get(code, "") not in seen)
            if not (room := player.calls_now().get(code)):
                return
            seen.add(room)
            if chance.random() < _SHARE_RECONNECTING:
                player.cut_socket()
            if chance.random() >= _SHARE_MISSED:
                await self._play_game(player, await player.join(room), chance)

    async def _play_game(self, player: Witness, room: Room, chance: Random) -> None:
        last_ply = chance.randrange(_LONGEST_GAME)
        async for state in room.turns():
            has_a_cpu = any(seat.kind == "cpu" for seat in state.seats)
            with _unless(*_OVERTAKEN):
                if state.ply >= (_LONGEST_GAME_WITH_A_CPU if has_a_cpu else last_ply):
                    await room.resign()
                else:
                    await make_move(player, room, state, chance.getrandbits(32), self._tally)
        await room.unwatch()


@contextmanager
def _unless(*causes: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in causes and refusal.reason not in causes:
            raise
