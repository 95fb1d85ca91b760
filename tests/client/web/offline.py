"""Browsers that play with no network."""

from contextlib import asynccontextmanager

from tests.client.web.boards import SMALL_PHONE
from tests.client.web.conftest import FLAGS, chromium_path
from tests.client.web.downloading import skip_preparing
from tests.client.web.person import Person
from tests.support.waiting import PATIENCE

STARTING_MS = 6 * PATIENCE * 1000
"""Python takes seconds to start from its source, and on a busy machine many times that."""

READ_DATABASE = """async () => {
    const { shelf } = await import("/local/logs.js");
    const hex = (entry) => Array.from(entry, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return Promise.all((await shelf.rooms()).map(async (shown) => ({
        shown,
        entries: (await shelf.read(shown.room)).map(hex),
        note: await shelf.note(shown.room),
    })));
}"""


async def as_if_downloaded(context) -> None:
    """For `visit(before=)`: the server's files stand for the download."""
    await skip_preparing(context)
    await context.add_init_script('localStorage["hopstar.v1.downloaded"] = "true"')


async def cut_off(context) -> None:
    """As `as_if_downloaded`, and no socket opens."""
    await as_if_downloaded(context)
    await context.add_init_script(
        """window.WebSocket = class extends EventTarget {
            constructor() {
                super();
                setTimeout(() => this.dispatchEvent(new CloseEvent("close")));
            }
            close() {}
        };"""
    )


async def start_python(person: Person) -> None:
    """Only this may take long, so that every other wait keeps its usual limit."""
    await person.page.evaluate("import('/local/routing.js').then(({ worker }) => worker.start())")


async def go_to(person: Person, address: str) -> None:
    """As a link does, which keeps Python running."""
    await person.page.evaluate(
        """async (address) => {
            const { navigate } = await import("/base/navigation.js");
            document.querySelector("main").replaceChildren();
            navigate(address);
        }""",
        address,
    )
    await person.page.locator("main h1:not(.loading)").wait_for(state="attached")


@asynccontextmanager
async def installed_browser(browser_type, folder, url, **options):
    """A browser whose data outlasts it, in `folder`."""
    settings = {"locale": "en-GB", "reduced_motion": "reduce", **SMALL_PHONE, **options}
    context = await browser_type.launch_persistent_context(
        folder, executable_path=chromium_path(), args=FLAGS, base_url=url, **settings
    )
    context.set_default_timeout(STARTING_MS)
    person = Person(await context.new_page(), touch=True)
    context.on("console", person.note_console)
    context.on("weberror", lambda failure: person.errors.append(failure.error.stack))
    try:
        yield person
    finally:
        await context.close()
