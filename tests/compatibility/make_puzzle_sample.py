"""Write what a solver's browser saves: `python -m tests.compatibility.make_puzzle_sample FILE`."""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.client.web.conftest import FLAGS, NAMES
from tests.client.web.person import Person
from tests.client.web.players import answering
from tests.client.web.test_puzzles import ARCHIVE_DOWN, miss, solve
from tests.support.server import ServerProcess


async def make(file, server):
    """The first lesson is solved with the archive down, and the second is left after a miss."""
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)))
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        context = await browser.new_context(base_url=server.url, locale="en-GB")
        await answering(lambda request: request["type"] == "puzzle_done" and ARCHIVE_DOWN)(context)
        ann = Person(await context.new_page())
        await ann.go("/#/puzzles/practice")
        await solve(ann)
        await ann.button("Next").click()
        await ann.page.get_by_text("A piece can hop").wait_for()
        await miss(ann)
        stored = await ann.page.evaluate("({...localStorage})")
    with file.open("x", encoding="utf-8") as written:
        print(json.dumps(stored, ensure_ascii=False, indent=2, sort_keys=True), file=written)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ServerProcess("--data", scratch) as node:
        asyncio.run(make(Path(sys.argv[1]), node))
