"""One Chromium for the run, and a browser profile of its own for each person in a test."""

import contextlib
import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from hopstar_client import Client
from tests.client.web.moderating import Classroom
from tests.client.web.person import LAN_HOST, Person
from tests.client.web.tournaments import Hall
from tests.support.waiting import PATIENCE

# The headless shell is the same browser without its windows, and takes a third less time.
NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]


def chromium_path() -> str:
    path = os.environ.get("HOPSTAR_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return path or pytest.fail("Put chromium on PATH, or its path in HOPSTAR_CHROMIUM.")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(chromium, server, cleanup):
    """`await visit(path, at=server, before=, **context_options)` gives a `Person` on that page.

    `before(context)` runs before the page opens. Any error in any page's console fails the test.
    Depending on `cleanup` closes the pages before the servers that they talk to.
    """
    people = []

    async def open_page(path="/", at=server.url, before=None, **options):
        defaults = {
            "viewport": {"width": 390, "height": 844},
            "locale": "en-GB",
            "reduced_motion": "reduce",
        }
        context = await chromium.new_context(base_url=at, **defaults | options)
        context.set_default_timeout(PATIENCE * 1000)
        if before:
            await before(context)
        person = Person(await context.new_page(), touch=options.get("has_touch", False))
        people.append(person)
        context.on("console", person.note_console)
        context.on("weberror", lambda failure: person.errors.append(failure.error.stack))
        await person.go(path)
        return person

    yield open_page
    errors = [error for person in people for error in person.errors]
    for person in people:
        await person.page.context.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def connect(server, cleanup):
    """`await connect(at=server, **options)` gives a Python client, to sit across the table."""
    async with contextlib.AsyncExitStack() as stack:

        async def open_client(at=server.url, **options):
            return await stack.enter_async_context(Client(at, **options))

        yield open_client


@pytest_asyncio.fixture(loop_scope="session")
async def classroom(server):
    async with contextlib.AsyncExitStack() as stack:
        yield await Classroom(server, stack).open()


@pytest_asyncio.fixture(loop_scope="session")
async def hall(server, visit):
    """Where `await hall.open(*names, **terms)` holds a tournament."""
    async with Hall(server, visit) as made:
        yield made
