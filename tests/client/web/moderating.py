"""A class with its teacher, and a page that is signed in as one of the pupils."""

import json

from playwright.async_api import expect

from tests.client.web.person import script
from tests.server.archive.clubbing import add_cards, admit, new_club
from tests.support.waiting import eventually
from tests.support.wire import Wire

TITLE = "3年2組"


def as_player(wire):
    """For `visit(before=)`: the page is another connection of the same player."""
    return script(f"localStorage['hopstar.v1.token'] ??= {json.dumps(json.dumps(wire.token))}")


class Classroom:
    """A club whose organiser is `teacher`. `await pupil(name)` gives a wire with that card."""

    def __init__(self, server, stack):
        self._server = server
        self._stack = stack

    async def open(self):
        self.teacher = await self._connect(name="Sensei")
        self.club = await new_club(self.teacher, TITLE)
        return self

    async def pupil(self, name):
        [card] = await add_cards(self.teacher, self.club, name)
        return await self._connect(link=card["code"])

    async def adult(self, name):
        """A member who came by the joining link."""
        wire = await self._connect(name=name)
        await admit(self.teacher, self.club, wire)
        return wire

    async def configure(self, **settings):
        await self.teacher.ok("club_configure", club=self.club, **settings)

    async def start_tournament(self, players, **terms):
        """The table of a first round, for all of these `players`. Gives its room's code."""
        terms = {"game": "diamond", "system": "swiss", "rounds": 1, "wait_ms": 600_000} | terms
        made = await self.teacher.ok(
            "tournament_create", club=self.club, table_size=len(players), title="Cup", **terms
        )
        self.tournament = made["tournament"]
        await self.direct("tournament_start")

        async def table():
            return (await self.direct("tournament"))["tables"]

        return (await eventually(table))[0]["room"]

    async def direct(self, type, **fields):
        return await self.teacher.ok(type, tournament=self.tournament, **fields)

    async def _connect(self, **fields):
        wire = await self._stack.enter_async_context(await Wire.open(self._server.ws_url))
        await wire.hello(**fields)
        return wire


async def has_menu(person, *items):
    await person.page.click(".action[data-icon=menu]")
    await expect(person.page.locator(".menu > div > *")).to_have_text(list(items))
    await person.page.keyboard.press("Escape")
