"""What every change to a club has in common."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from hopstar_protocol.codes import make_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import Request
from hopstar_server.archive.client import Archive
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller

SECRET_LENGTH = 16


@asynccontextmanager
async def changing(caller: Caller) -> AsyncIterator[Archive]:
    """Pay for a change, and afterwards put it into effect."""
    archive = await caller.archive()
    quotas.take(caller.quotas.organising[caller.address], "organising")
    yield archive
    await caller.publish()


def secret(caller: Caller, request: Request, purpose: str) -> str:
    """A card's code or a link's key, the same for a repeated request."""
    entropy = caller.identity.secret_for(request, purpose)
    return (make_code(entropy[:16]) + make_code(entropy[16:]))[:SECRET_LENGTH]


def own_name(caller: Caller, given: str | None) -> str:
    if name := (given or caller.person.name or "").strip():
        return name
    raise Refusal("bad_request", "`name` is needed, as `hello` gave none.", "no_name")
