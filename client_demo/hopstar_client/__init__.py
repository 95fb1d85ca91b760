"""Hopstar's Python client. `docs/client.md` is the manual."""

from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_protocol import Refusal

__all__ = ["Client", "Refusal", "Room"]
