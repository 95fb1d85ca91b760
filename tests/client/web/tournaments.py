"""A tournament, with an organiser and players on sockets to stand beside those in browsers."""

import contextlib

from playwright.async_api import expect

from tests.client.web.players import player_of
from tests.support.waiting import eventually
from tests.support.wire import Wire

TERMS = {
    "game": "nim357",
    "system": "swiss",
    "table_size": 2,
    "rounds": 2,
    "auto_rounds": False,
    "wait_ms": 600_000,
}


class Hall(contextlib.AsyncExitStack):
    """`players` has each socket that has joined, by its public id."""

    def __init__(self, server, visit):
        super().__init__()
        self.server, self._visit = server, visit
        self.players = {}

    async def wire(self, **hello):
        wire = await self.enter_async_context(await Wire.open(self.server.ws_url))
        await wire.hello(**hello)
        return wire

    async def open(self, *names, **terms):
        self.organiser = await self.wire(name="Teacher")
        self.code = (await self.organiser.ok("tournament_create", **TERMS | terms))["tournament"]
        self.players = {}
        await self.enter(*names)

    async def enter(self, *names):
        for name in names:
            wire = await self.wire(name=name)
            await wire.ok("tournament_join", tournament=self.code)
            self.players[wire.player] = wire

    @property
    def page(self):
        return f"/#/tournament/{self.code}"

    async def visit(self, path=None, token=None, **options):
        async def sign_in(context):
            await context.add_init_script(f"localStorage['hopstar.v1.token'] = '\"{token}\"'")

        before = sign_in if token else options.pop("before", None)
        return await self._visit(path or self.page, at=self.server.url, before=before, **options)

    async def teacher(self, path=None, **options):
        return await self.visit(path, self.organiser.token, **options)

    async def pupil(self, name, **options):
        """Somebody who joins in a browser."""
        person = await self.visit(**options)
        await person.page.locator(".tournament-next input").fill(name)
        await person.page.locator(".tournament-next button").click()
        await expect(person.page.locator(".tournament-next form")).to_be_hidden()
        person.player = await player_of(person)
        return person

    async def ask(self, type, **fields):
        return await self.organiser.ok(type, tournament=self.code, **fields)

    async def view(self, holds=bool):
        async def read():
            view = await self.ask("tournament")
            return holds(view) and view

        return await eventually(read)

    async def start(self, round=1):
        await self.ask("tournament_start", round=round)
        return await self.seat(round)

    async def seat(self, round=1):
        """The round's tables, once the sockets have sat down at them."""
        tables = (await self.view(lambda view: view["round"] == round))["tables"]
        for table in tables:
            for wire in self.sockets_at(table):
                await wire.ok("join", room=table["room"])
        return tables

    def sockets_at(self, table):
        return [self.players[one] for one in table["players"] if one in self.players]

    async def resign(self, *tables):
        """The last socket at each table gives up."""
        for table in tables:
            await self.sockets_at(table)[-1].ok("resign", room=table["room"])
        rooms = {table["room"] for table in tables}
        await self.view(lambda view: all(t["places"] for t in view["tables"] if t["room"] in rooms))

    async def move(self, table):
        """Whoever is to move, who must be a socket, plays their first legal move."""
        room, players = table["room"], table["players"]
        legal = await self.sockets_at(table)[0].ok("legal", room=room)
        mover = self.players[players[legal["ply"] % len(players)]]
        await mover.ok("move", room=room, ply=legal["ply"], move=legal["moves"][0])


async def is_seated(person):
    """Wait until the person is at a table whose game has begun."""
    await expect(person.page.locator(".tournament-way")).to_be_visible()
    await expect(person.page.locator(".table-status .seat-mark")).to_be_visible()


def sentence(person):
    return person.page.locator(".tournament-next > p")
