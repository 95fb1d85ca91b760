"""Reaching the server as the token file's player, with one plain line for each failure."""

import contextlib
from collections.abc import Iterator

import msgspec

from hopstar_client.addresses import DEFAULT_SERVER, Invitation
from hopstar_client.client import Client
from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.token_file import default_path, load_token
from hopstar_client.terminal.words import Words, printable
from hopstar_protocol.errors import Refusal

_DEVICE = "Terminal"


class Turnaway(Exception):
    """Why there is no game to show, in one line for the user."""


def new_client(plan: Plan, words: Words) -> Client:
    token = _token(plan, words)
    linked = None if plan.room is None else Invitation.read(plan.room).server
    server = linked or plan.server or DEFAULT_SERVER
    return Client(server, name=plan.name, token=token, link=plan.link, device=_DEVICE)


@contextlib.contextmanager
def explaining(words: Words) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Turnaway(words.refusal(refusal)) from None
    except ConnectionError as error:
        hint = f" {words('start_server')}" if f"{DEFAULT_SERVER} " in str(error) else ""
        raise Turnaway(words("unreachable", detail=printable(str(error))) + hint) from None
    except ValueError as error:
        raise Turnaway(printable(str(error))) from None


def _token(plan: Plan, words: Words) -> str:
    path = plan.token_file or default_path()
    try:
        return load_token(path)
    except OSError as error:
        raise Turnaway(words("token_unusable", path=path, detail=error.strerror)) from None
    except (ValueError, msgspec.ValidationError):
        raise Turnaway(words("token_damaged", path=path)) from None
