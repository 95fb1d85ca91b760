"""What a node knows of a connection."""

from typing import Protocol

from msgspec import Struct

from hopstar_server.room.environment import Person


class Outgoing(Struct, gc=False):
    """A message for many watchers. `encoded` caches its bytes in each encoding."""

    message: object
    encoded: dict[object, bytes] = {}


class Send(Protocol):
    def __call__(self, outgoing: Outgoing, urgent: bool = True) -> None:
        """Queue a message, in order and without waiting. Spectators' are not urgent."""


class Watcher(Protocol):
    @property
    def player(self) -> str: ...

    @property
    def person(self) -> Person: ...

    @property
    def wants_legal(self) -> bool: ...

    @property
    def send(self) -> Send: ...

    def on_closed(self, code: str) -> None:
        """The room has dropped this watcher."""
