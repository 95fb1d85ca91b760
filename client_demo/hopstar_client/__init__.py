"""Hopstar's Python client. `docs/clients/client.md` is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Account",
    "Client",
    "Legal",
    "Preview",
    "Ratings",
    "Refusal",
    "Room",
    "RoomMessage",
    "Tournament",
]

if TYPE_CHECKING:
    from hopstar_client.account import Account
    from hopstar_client.client import Client
    from hopstar_client.decoding import Legal, Preview
    from hopstar_client.mirror import RoomMessage
    from hopstar_client.ratings import Ratings
    from hopstar_client.room import Room
    from hopstar_client.tournaments import Tournament
    from hopstar_protocol import Refusal
else:
    # On first use, since every `hopstar` command imports this package and few need a socket.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = (
            "client"
            if name in ("Account", "Client", "Preview", "Ratings", "Tournament")
            else "room"
        )
        return getattr(import_module(f"hopstar_client.{module}"), name)
