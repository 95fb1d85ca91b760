"""What each release kept of the cards on a classroom's tablet is still read."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.person import in_browser

pytestmark = in_browser

TABLETS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("browser_samples").glob("cards/*.json"))
}


@pytest.fixture(params=TABLETS)
def saved(request, server):
    values = [{"name": name, "value": value} for name, value in TABLETS[request.param].items()]
    return {"cookies": [], "origins": [{"origin": server.url, "localStorage": values}]}


async def test_the_first_page_has_the_club_before_the_server_answers(visit, saved):  # noqa: F811
    def silence(context):
        return context.route_web_socket("**/ws?*", lambda _: None)

    ken = await visit(before=silence, storage_state=saved)
    await expect(ken.page.locator(".person")).to_have_text("けん")
    await expect(ken.page.locator(".home-ways .way").first).to_have_text("3年2組")
    await expect(ken.page.locator("[href$=lobby]")).to_have_count(0)


async def test_a_card_that_the_server_does_not_know_leaves_the_tablet(visit, saved):  # noqa: F811
    ken = await visit(storage_state=saved)
    await expect(ken.page.locator(".warning")).to_contain_text("Your card no longer works")
    await ken.page.click(".person")
    await expect(ken.page.locator(".family button")).to_have_text(["Player 1", "はな"])
