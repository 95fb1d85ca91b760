"""From the command line to a seat at the table, and away again."""

import contextlib
import shlex
from collections.abc import AsyncIterator

from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_client.terminal.app import GameApp
from hopstar_client.terminal.connecting import Turnaway, explaining, new_client
from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.words import Words, printable

_GAME = "diamond"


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
    async with contextlib.AsyncExitStack() as stack:
        with explaining(words):
            client = await stack.enter_async_context(new_client(plan, words))
            room = await _enter(client, plan, words)
            board = await client.preview(_GAME, room.state.options)
        yield GameApp(client, room, board.layout, words, watching=plan.watching)


async def _enter(client: Client, plan: Plan, words: Words) -> Room:
    if plan.room is None:
        seats = (plan.seats or "me,cpu:normal").replace(",", " ").split()
        return await client.create(_GAME, seats, {"preset": plan.preset or "standard"})
    # Look first, so as not to take a seat in a game that cannot be shown.
    room = await client.watch(plan.room)
    if room.state.game != _GAME:
        raise Turnaway(words("other_game", game=room.state.game, link=room.link))
    has_played = room.state.status == "ended" and any(
        seat.player == client.player for seat in room.state.seats
    )
    return room if plan.watching or has_played else await client.join(plan.room)
