"""Write what a classroom's tablet saves: `python -m tests.compatibility.make_card_sample FILE`."""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.client.web.conftest import FLAGS, NAMES
from tests.client.web.person import Person
from tests.client.web.test_clubs_cards import is_signed_in, scan
from tests.server.archive.clubbing import add_cards, new_club
from tests.support.server import ServerProcess
from tests.support.wire import Wire


async def make(file, server):
    async with await Wire.open(server.ws_url) as teacher, async_playwright() as playwright:
        await teacher.hello(name="Sensei")
        program = next(filter(None, map(shutil.which, NAMES)))
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        tablet = Person(await browser.new_page(base_url=server.url, locale="en-GB"))
        for card in await add_cards(teacher, await new_club(teacher), "はな", "けん"):
            await scan(tablet, card)
            await is_signed_in(tablet, card["name"])
        stored = await tablet.page.evaluate("({...localStorage})")
    with file.open("x", encoding="utf-8") as written:
        print(json.dumps(stored, ensure_ascii=False, indent=2, sort_keys=True), file=written)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ServerProcess("--data", scratch) as node:
        asyncio.run(make(Path(sys.argv[1]), node))
