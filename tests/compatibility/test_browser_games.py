"""The local games that each release kept in a browser's IndexedDB are listed and played on."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.offline import cut_off, go_to, start_python
from tests.client.web.person import in_browser

pytestmark = [in_browser, pytest.mark.timeout(300)]

PHONES = sorted(Path(__file__).with_name("browser_samples").glob("games/*.json"))

# The database is spelt out, so that a change to the client's own code cannot move the sample too.
WRITE_DATABASE = """(games) => new Promise((resolve) => {
    const opening = indexedDB.open("hopstar.v1.games", 1);
    opening.onupgradeneeded = () => {
        const logs = opening.result.createObjectStore("entries");
        const rooms = opening.result.createObjectStore("rooms");
        const notes = opening.result.createObjectStore("notes");
        for (const { shown, entries, note } of games) {
            notes.add(note, shown.room);
            rooms.add(shown, shown.room);
            for (const [index, hex] of entries.entries()) {
                const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
                logs.add(bytes, [shown.room, index + 1]);
            }
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.mark.parametrize("path", PHONES, ids=lambda path: path.stem)
async def test_local_games_are_listed_and_go_on(visit, start_offline_server, path):  # noqa: F811
    sample, server = json.loads(path.read_text(encoding="utf-8")), start_offline_server()
    values = [{"name": name, "value": value} for name, value in sample["storage"].items()]
    saved = {"cookies": [], "origins": [{"origin": server.url, "localStorage": values}]}

    async def restore(context):
        page = await context.new_page()
        await page.goto("/manifest.json")
        await page.evaluate(WRITE_DATABASE, sample["games"])
        await page.close()
        await cut_off(context)

    hana = await visit("/#/local", at=server.url, before=restore, storage_state=saved)
    await expect(hana.page.locator(".summary")).to_have_count(len(sample["games"]))
    await start_python(hana)
    for room in (game["shown"] for game in sample["games"]):
        state = new_game(room["game"], room["options"], room["position"])
        await go_to(hana, f"/r/{room['room']}")
        await hana.sees(state)
        if room["status"] == "ended":
            await expect(hana.result).to_contain_text("はな")
        else:
            move = min(state.legal_moves())
            await hana.play(move)
            await expect(hana.headline).to_have_text("Red to move")
            await hana.sees(state.play(move))
