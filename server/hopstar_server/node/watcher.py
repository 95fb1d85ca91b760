"""What a node knows of a connection."""

from typing import Protocol


class Parcel:
    """A message for many. `packed` is where connections keep its bytes, so it is encoded once."""

    __slots__ = ("message", "packed")

    def __init__(self, message: object) -> None:
        self.message = message
        self.packed: dict[object, bytes] = {}


class Watcher(Protocol):
    @property
    def player(self) -> str: ...

    def send(self, parcel: Parcel, urgent: bool = True) -> None:
        """Queue a message, in order and without waiting. Spectators' are not urgent."""

    def on_closed(self, code: str) -> None:
        """The room has dropped this watcher."""
