"""Getting the download for offline play, as a player does."""

from playwright.async_api import expect

from tests.client.web.person import Person
from tests.support.waiting import PATIENCE

LOADED_VERSION = "document.documentElement.dataset.offline"
"""Empty in a page that came from the server."""


async def download(person: Person) -> None:
    """It ends on the first page, loaded from the copy."""
    await person.go("/#/offline")
    await person.page.locator(".offline-page button.primary").click()
    await finish_download(person)


async def finish_download(person: Person) -> None:
    play = person.page.locator(".offline-page a.primary")
    await expect(play).to_be_visible(timeout=4 * PATIENCE * 1000)
    await play.click()
    await person.page.locator("html:not([data-offline='']) .home").wait_for()


def ignore_failed_fetches(person: Person) -> None:
    """Call it last. Chromium reports each request that finds no server, and no page can stop it."""
    outage = "Failed to load resource: net::", "WebSocket connection to", "An unknown error occ"
    person.errors[:] = [error for error in person.errors if not error.startswith(outage)]
