"""Blocking a player, reporting to the operator, and being let in to a closed server."""

from msgspec import Struct

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Request

__all__ = ["Blocked"]


class Blocked(Struct, frozen=True):
    player: str
    name: str | None


class Blocks(Request, frozen=True, kw_only=True):
    """List whom one has blocked."""


class BlocksOk(Ok, frozen=True):
    blocked: tuple[Blocked, ...]


SafetyRequest = Blocks
SafetyReply = BlocksOk
