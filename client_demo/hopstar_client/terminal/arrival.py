"""From the command line to a seat at the table, and away again."""

import contextlib
import shlex
from collections.abc import AsyncIterator

import msgspec

from hopstar_client.addresses import DEFAULT_SERVER, Invitation
from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_client.terminal.app import GameApp
from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.token_file import default_path, load_token
from hopstar_client.terminal.words import Words, printable
from hopstar_protocol.errors import Refusal

_GAME = "diamond"


class Turnaway(Exception):
    """Why there is no game to show, in one line for the user."""


async def visit(plan: Plan, words: Words) -> str | None:
    """Show the game until the user quits, and return a parting line if there is one."""
    async with arrive(plan, words) as app:
        await app.run_async()
        if app.room.state.status == "ended" or not app.room.my_seats:
            return None
        command = ["hopstar", "play", f"{app.client.server}/r/{app.room.code}"]
        if plan.token_file:
            command += ["--token-file", str(plan.token_file)]
        return words("come_back", command=printable(shlex.join(command)))


@contextlib.asynccontextmanager
async def arrive(plan: Plan, words: Words) -> AsyncIterator[GameApp]:
    token = _token(plan, words)
    async with contextlib.AsyncExitStack() as stack:
        try:
            linked = None if plan.room is None else Invitation.read(plan.room).server
            server = linked or plan.server or DEFAULT_SERVER
            client = Client(server, name=plan.name, token=token)
            await stack.enter_async_context(client)
            room = await _enter(client, plan, words)
            board = await client.preview(_GAME, room.state.options)
        except Refusal as refusal:
            raise Turnaway(words.refusal(refusal)) from None
        except ConnectionError as error:
            hint = f" {words('start_server')}" if server == DEFAULT_SERVER else ""
            raise Turnaway(words("unreachable", detail=printable(str(error))) + hint) from None
        except ValueError as error:
            raise Turnaway(printable(str(error))) from None
        yield GameApp(client, room, board.layout, words, watching=plan.watching)


def _token(plan: Plan, words: Words) -> str:
    path = plan.token_file or default_path()
    try:
        return load_token(path)
    except OSError as error:
        raise Turnaway(words("token_unusable", path=path, detail=error.strerror)) from None
    except (ValueError, msgspec.ValidationError):
        raise Turnaway(words("token_damaged", path=path)) from None


async def _enter(client: Client, plan: Plan, words: Words) -> Room:
    if plan.room is None:
        seats = (plan.seats or "me,cpu:normal").replace(",", " ").split()
        return await client.create(_GAME, seats, {"preset": plan.preset or "standard"})
    # Look first, so as not to take a seat in a game that cannot be shown.
    room = await client.watch(plan.room)
    if room.state.game != _GAME:
        raise Turnaway(words("other_game", game=room.state.game, link=room.link))
    return room if plan.watching else await client.join(plan.room)
