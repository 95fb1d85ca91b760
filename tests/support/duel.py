"""A game of two people on raw wires, which knows what the room must hold."""

import asyncio
import random
import uuid
from typing import Any, Self

from hopstar_engine import new_game
from tests.support.waiting import PATIENCE, eventually
from tests.support.wire import Message, Wire


async def insist(wire: Wire, type: str, **fields: Any) -> Message:
    """Repeat a request with one id for as long as the store is unavailable, as a client does."""
    fields = {"id": uuid.uuid4().hex, **fields}

    async with asyncio.timeout(PATIENCE):
        while (reply := await wire.ask(type, **fields)).get("code") == "unavailable":
            await asyncio.sleep(0.02)
    assert reply["type"] == "ok", reply
    return reply


async def snapshot(wire: Wire, room: str) -> Message:
    """Watch the room, and see it as it is now."""
    await insist(wire, "watch", room=room)
    return [message for message in wire.all("snapshot") if message["room"] == room][-1]


def moves_seen(wire: Wire) -> list[str]:
    return [event["move"] for event in wire.all("moved")]


class Duel:
    """`moves` are those that were acknowledged. `wires` has each seat's present connection."""

    def __init__(self, wires: list[Wire], room: str, options: dict[str, Any]) -> None:
        self.wires = wires
        self.room = room
        self.moves: list[str] = []
        self._options = options

    @classmethod
    async def begin(cls, first: Wire, second: Wire, moves: int = 0, **settings: Any) -> Self:
        created = await insist(first, "create", game="diamond", seats=["me", "open"], **settings)
        room = created["room"]
        # Until its node has reported the host, another node would hold the game for them.
        await eventually(lambda: any(one["room"] == room for one in first.all("presence")))
        await insist(second, "join", room=room)
        await first.until("started", room=room)
        duel = cls([first, second], room, (await first.until("snapshot", room=room))["options"])
        await duel.play(moves)
        return duel

    @property
    def mover(self) -> Wire:
        return self.wires[len(self.moves) % 2]

    def next_move(self, choice: int = 0) -> Message:
        """The fields of a legal `move`. Each `choice` gives another."""
        state = new_game("diamond", self._options)
        for move in self.moves:
            state = state.play(move)
        legal = sorted(state.legal_moves())
        random.Random(len(self.moves)).shuffle(legal)
        ply = len(self.moves)
        return {"id": uuid.uuid4().hex, "room": self.room, "ply": ply, "move": legal[choice]}

    async def send(self, request: Message) -> None:
        await insist(self.mover, "move", **request)
        self.moves.append(request["move"])

    async def play(self, count: int = 1) -> None:
        for _ in range(count):
            await self.send(self.next_move())

    async def come_back(self, seat: int, wire: Wire) -> Message:
        """Take the seat again on a new connection, and see the room."""
        await wire.hello(token=self.wires[seat].token)
        self.wires[seat] = wire
        return await snapshot(wire, self.room)

    async def seen_by(self, *wires: Wire) -> None:
        """Wait until each has been told of the last move, by an event or in a snapshot."""
        await eventually(
            lambda: all(self._known_to(wire) == self.moves for wire in wires or self.wires)
        )

    def _known_to(self, wire: Wire) -> list[str]:
        moves: list[str] = []
        seq = 0
        for message in wire.received:
            if message.get("room") != self.room or "seq" not in message:
                continue
            if message["type"] == "snapshot":
                moves = list(message.get("moves", ()))
            else:
                assert message["seq"] == seq + 1, f"{message} does not follow {seq}"
            if message["type"] == "moved":
                moves.append(message["move"])
            seq = message["seq"]
        return moves
