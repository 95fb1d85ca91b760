"""Write a browser's local games: `python -m tests.compatibility.make_games_sample FILE`."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.client.web.offline import READ_DATABASE, cut_off, installed_browser
from tests.support.runtime import installed_runtime
from tests.support.server import ServerProcess

# As a connection that is lost at once leaves it.
_DESCRIBE = """async (code) => {
    const { worker } = await import("/local/routing.js");
    const { shelf } = await import("/local/logs.js");
    await shelf.setNote(code, { upload: await worker.describe(code) });
}"""


async def make(file, server, folder):
    async with (
        async_playwright() as playwright,
        installed_browser(playwright.chromium, folder, server.url) as hana,
    ):
        await cut_off(hana.page.context)
        await hana.go("/")
        await hana.rename("はな")
        await hana.create("me", "cpu:18kyu")
        await hana.play("n1-l6")
        await hana.page.locator(".action[data-icon=undo][aria-disabled=false]").wait_for()
        await hana.choose("Resign")
        await hana.dialog.get_by_role("button").last.click()
        await hana.result.wait_for()
        await hana.page.evaluate(_DESCRIBE, hana.code)
        await hana.create("me", "me")
        await hana.play("n1-l6")
        await hana.page.get_by_text("Yellow to move").first.wait_for()
        stored = {
            "storage": await hana.page.evaluate("({...localStorage})"),
            "games": await hana.page.evaluate(READ_DATABASE),
        }
    with file.open("x", encoding="utf-8") as written:
        print(json.dumps(stored, ensure_ascii=False, indent=2, sort_keys=True), file=written)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        flags = "--data", Path(scratch, "data"), "--offline-runtime", installed_runtime()
        with ServerProcess(*flags) as node:
            asyncio.run(make(Path(sys.argv[1]), node, Path(scratch, "profile")))
