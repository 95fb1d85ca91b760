"""The Python client, keeping a journal."""

from collections.abc import Sequence
from typing import Any

from bench.chaos.journal import Call, Journal, Shown, Told
from hopstar_client.channel import Push
from hopstar_client.client import Client
from hopstar_client.connection import Reply
from hopstar_protocol.events import Event, Moved, Snapshot
from hopstar_protocol.requests import Request


class Witness(Client):
    """It notes each message before the client can repair a gap or drop a repeat."""

    def __init__(self, addresses: Sequence[str], name: str, patience: float) -> None:
        super().__init__(*addresses, name=name, patience=patience)
        self.name = name
        self.journals: dict[str, Journal] = {}
        self.calls: set[Call] = set()

    async def ask(self, kind: type[Request], reply: type[Reply], /, **fields: Any) -> Reply:
        return await self._connection.ask(kind, reply, **fields)

    def hold_card(self, code: str) -> None:
        """Sign in with it, on connecting."""
        self._connection.identity["link"] = code

    def calls_now(self) -> dict[str, str | None]:
        """Each tournament that the player is in, with their table there. It notes the tables."""
        calls = {one.tournament: one.room for one in self.access.tournaments}
        self.calls.update(Call(self.player, code, room) for code, room in calls.items() if room)
        return calls

    def cut_socket(self) -> None:
        if channel := self._connection.channel:
            channel.drop()

    def _deliver(self, message: Push) -> None:
        if isinstance(message, Event):
            if message.room not in self.journals:
                self.journals[message.room] = Journal(message.room, self.name)
            self.journals[message.room].heard.append(_note(message))
        super()._deliver(message)


def _note(event: Event) -> Told | Shown:
    if isinstance(event, Snapshot):
        return Shown(event.seq, event.moves)
    return Told(event.seq, event.ply, event.move) if isinstance(event, Moved) else Told(event.seq)
