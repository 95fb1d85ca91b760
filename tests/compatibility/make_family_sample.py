"""Write what a family's browser saves: `python -m tests.compatibility.make_family_sample FILE`."""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from hopstar_client import Client
from tests.client.web.conftest import FLAGS, NAMES
from tests.client.web.person import Person
from tests.client.web.players import add_person, archived, beat, names_in_cookie
from tests.client.web.push_service import PushService
from tests.client.web.ranked_games import play
from tests.support.server import ServerProcess
from tests.support.waiting import eventually


async def share_a_tablet(person, server):
    """Gran has a rank and a game against the CPU. Ken has a past, a slow game and notifications."""
    page = person.page
    await person.go("/")
    await person.rename("Gran")
    async with Client(server.url, token=await person.token()) as gran:
        await play(gran, await person.create("me", "cpu:18kyu", rated=True), rounds=5)
        await person.button("Next: 22 kyu").wait_for()
        await archived(gran, 1)
    await person.go("/#/new/diamond/device")
    await page.click(".setup-handicap summary")
    await page.select_option("#handicap-1", "3")
    await person.create("me", "cpu:easy")
    await person.go("/")
    await add_person(person, "Ken")
    token = await page.evaluate(
        "import('/net/session.js').then((session) => session.connection.greeting.token)"
    )
    async with Client(server.url, token=token) as ken, Client(server.url, name="Ben") as ben:
        for _ in range(3):
            await beat(ken, ben)
        await archived(ken, 3)
        await person.go("/#/new/diamond/friends")
        for choice in ("pace-slow", "days-7"):
            await page.check(f"#{choice}")
        await person.button("Get the link").click()
        await person.button("Tell me when they join").click()
        await person.toasts.get_by_text("We'll tell you").wait_for()
        await ben.join(person.code)
        await person.may_move()
    await person.follow("Hopstar")
    is_saved = """Object.entries(localStorage).filter(([key, value]) =>
        key.endsWith('suggestion') || (key.endsWith('listed') && value.includes('Ben'))).length"""

    async def has_both():
        return await page.evaluate(is_saved) == 2

    await eventually(has_both)
    await names_in_cookie(person, "Ken", "Gran")


async def make(file, server, service):
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)))
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        context = await browser.new_context(base_url=server.url, locale="en-GB")
        await context.add_init_script(service.script)
        person = Person(await context.new_page())
        await share_a_tablet(person, server)
        stored = await person.page.evaluate("({...localStorage})")
        [cookie] = await context.cookies()
        sample = {
            "storage": {key: stored[key] for key in sorted(stored) if key.startswith("hopstar")},
            "cookie": cookie["value"],
        }
    with file.open("x", encoding="utf-8") as written:
        print(json.dumps(sample, ensure_ascii=False, indent=2), file=written)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        PushService() as push,
        ServerProcess("--data", scratch, "--push-origin", push.origin) as node,
    ):
        asyncio.run(make(Path(sys.argv[1]), node, push))
