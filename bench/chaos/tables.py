"""Tables that play one game after another, as fast as the server lets them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from bench.chaos.checker import Finding
from bench.chaos.witness import Witness
from hopstar_client.room import Room
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import Snapshot

_SEATINGS = (
    ("me", "open"),
    ("me", "open", "open"),
    ("me", "open", "cpu:easy"),
    ("me", "open"),
    ("me", "cpu:normal"),
)
_PRESETS = ("standard", "ten", "kingless", "chinese")
_SHARE_WITH_A_SPECTATOR = 0.3


@dataclass
class Tally:
    """`moves` counts people's moves that had an `ok`. With `closing`, no further game starts."""

    moves: int = 0
    closing: bool = False
    errors: list[Finding] = field(default_factory=list)

    @contextmanager
    def noting_refusals(self, where: Callable[[], str]) -> Iterator[None]:
        """No request here deserves a refusal, so one is a finding and ends that play."""
        try:
            yield
        except* Refusal as refusals:
            self.errors += [
                Finding("error", where(), f"a request was refused: {refusal!r}")
                for refusal in refusals.exceptions
            ]


async def make_move(client: Witness, room: Room, state: Snapshot, seed: int, tally: Tally) -> None:
    move = choose_move(new_game(state.game, state.options, state.position), "easy", seed=seed)
    await room.move(move, at=state)
    client.journals[room.code].acknowledged.append((state.ply, move))
    tally.moves += 1


class Table:
    def __init__(
        self, number: int, nodes: Sequence[str], seed: int, patience: float, tally: Tally
    ) -> None:
        self._chance = chance = Random(f"{seed} table {number}")
        self._seats = _SEATINGS[number % len(_SEATINGS)]
        self._people = 1 + self._seats.count("open")
        self._options = {"preset": chance.choice(_PRESETS)}
        self._tally = tally
        self.code = ""
        self.moves = 0
        self.clients = [
            Witness(chance.sample(nodes, len(nodes)), f"client {number}.{place}", patience)
            for place in range(self._people + (chance.random() < _SHARE_WITH_A_SPECTATOR))
        ]

    async def connect(self) -> None:
        for client in self.clients:
            await client.connect()

    async def play(self) -> None:
        with self._tally.noting_refusals(lambda: self.code):
            await self._play_games()

    async def _play_games(self) -> None:
        rooms = await self._open()
        while True:
            self.code = rooms[0].code
            async with asyncio.TaskGroup() as tasks:
                for client, room in zip(self.clients, rooms, strict=True):
                    tasks.create_task(self._take_turns(client, room, self._chance.getrandbits(32)))
            if self._tally.closing:
                return
            ended = rooms
            rooms = await (self._rematch(ended) if self._chance.random() < 0.5 else self._open())
            await asyncio.gather(*(room.unwatch() for room in ended))

    async def _open(self) -> list[Room]:
        host, *guests = self.clients[: self._people]
        room = await host.create(
            "diamond", self._seats, self._options, cover_after_ms=None, cpu_pace_ms=0
        )
        joined = await asyncio.gather(*(guest.join(room.code) for guest in guests))
        return [room, *joined, *await self._spectate(room.code)]

    async def _rematch(self, ended: list[Room]) -> list[Room]:
        rooms = await asyncio.gather(*(room.rematch() for room in ended[: self._people]))
        return [*rooms, *await self._spectate(rooms[0].code)]

    async def _spectate(self, code: str) -> list[Room]:
        return [await client.watch(code) for client in self.clients[self._people :]]

    async def _take_turns(self, client: Witness, room: Room, seed: int) -> None:
        async for state in room.turns():
            await make_move(client, room, state, seed, self._tally)
            self.moves += 1
