"""The Python client, keeping a journal."""

from collections.abc import Sequence

from bench.chaos.journal import Journal, Shown, Told
from hopstar_client.channel import Push
from hopstar_client.client import Client
from hopstar_protocol.events import Event, Moved, Snapshot


class Witness(Client):
    """It notes each message before the client can repair a gap or drop a repeat."""

    def __init__(self, addresses: Sequence[str], name: str, patience: float) -> None:
        super().__init__(*addresses, name=name, patience=patience)
        self.name = name
        self.journals: dict[str, Journal] = {}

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
