"""What each release kept in a browser still makes the same player, with the same choices."""

import pytest
from playwright.async_api import expect

from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.person import in_browser
from tests.compatibility.samples import SAMPLES, browser_data, load_sqlite, rooms_of

pytestmark = in_browser

SETUP = "mode-friends players-3 color-blue first-1 preset-custom board-small"
SETTINGS = "clock-total total-300 increment-2 cover-0 hints-true"


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.name)
def sample(request):
    return request.param


@pytest.fixture
def server(sample, start_server, tmp_path):
    load_sqlite(sample, tmp_path)
    return start_server("--data", tmp_path)


async def has_chosen(person, choices):
    for choice in choices.split():
        await expect(person.page.locator(f"#{choice}")).to_be_checked()


async def test_a_browsers_saved_data_opens_whole(visit, server, sample):  # noqa: F811
    saved = [{"name": name, "value": value} for name, value in browser_data(sample).items()]
    origin = {"origin": server.url, "localStorage": saved}
    sakura = await visit(storage_state={"cookies": [], "origins": [origin]})
    page = sakura.page
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    await page.click("#language")
    await expect(sakura.button("Sound")).to_have_attribute("aria-pressed", "true")
    await sakura.button("Settings").click()
    await expect(sakura.dialog.get_by_role("textbox")).to_have_value("さくら")
    await sakura.button("Done").click()

    await page.locator(".continue a").click()
    await expect(sakura.seats.first).to_contain_text("さくらYou")
    assert sakura.code == rooms_of(sample, "sqlite")["browser"]["snapshot"]["room"]
    await sakura.button("Chat").click()
    await expect(sakura.button("Mute")).to_have_attribute("aria-pressed", "true")
    # An open chat marks its lines as read, so only a closed one shows what was saved.
    await page.evaluate("""async () => {
        document.querySelector("dialog[open]").close();
        (await import("/table/chat/saved.js")).muted.set(false);
    }""")
    await expect(page.locator(".chat-log p")).to_have_count(1)
    await expect(sakura.button("Chat")).to_be_visible()

    await sakura.go("/#/new/diamond")
    await has_chosen(sakura, f"{SETUP} {SETTINGS}")
    await sakura.go("/#/new/phoenix")
    await has_chosen(sakura, "mode-cpu side-1 level-strong")
    await sakura.go("/#/match")
    await has_chosen(sakura, "game-phoenix")
    await page.check("#game-diamond")
    await has_chosen(sakura, "players-4")
    assert "unreadable" not in await page.evaluate("Object.keys(localStorage).join()")
