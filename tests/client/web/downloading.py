"""Getting the download for offline play, as a player does."""

from playwright.async_api import expect

from tests.client.web.person import Person
from tests.support.waiting import PATIENCE

LOADED_VERSION = "document.documentElement.dataset.offline"
"""Empty in a page that came from the server."""

_HOLD_PREPARING = 'void navigator.locks.request("hopstar.prepare", () => new Promise(() => {}))'


async def skip_preparing(context) -> None:
    """For `visit(before=)`: spare the seconds that compiling Python takes, by holding its lock."""
    await context.add_init_script(f"if (navigator.locks && origin != 'null') {_HOLD_PREPARING}")


async def download(person: Person, prepared: bool = False) -> None:
    """It ends on the first page, loaded from the copy. `prepared` waits for the bytecode too."""
    await person.go("/#/offline")
    await person.page.locator(".offline-page button.primary").click()
    await finish_download(person, prepared)


async def finish_download(person: Person, prepared: bool = False) -> None:
    play = person.page.locator(f".offline-page a.button{'.primary' if prepared else ''}")
    await expect(play).to_be_visible(timeout=4 * PATIENCE * 1000)
    await play.click()
    await person.page.locator("html:not([data-offline='']) .home").wait_for()


def ignore_failed_fetches(person: Person) -> None:
    """Call it last. Chromium reports each request that finds no server, and no page can stop it."""
    outage = "Failed to load resource: net::", "WebSocket connection to", "An unknown error occ"
    person.errors[:] = [error for error in person.errors if not error.startswith(outage)]
