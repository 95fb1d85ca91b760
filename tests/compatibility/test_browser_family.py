"""What each release kept of a family who share a browser still makes the same people."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.person import in_browser
from tests.client.web.players import UNREACHABLE_ARCHIVE, player_of
from tests.support.ports import free_port

pytestmark = in_browser

FAMILIES = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("browser_samples").glob("*.json"))
}


@pytest.fixture(params=FAMILIES)
def family(request):
    return FAMILIES[request.param]


def player_in(family):
    """The player of the profile that was chosen last."""
    saved = family["storage"]
    profile = json.loads(saved["hopstar.v1.profile"])
    return json.loads(saved[f"hopstar.v1.@{profile}.listed"])["player"]


async def test_a_familys_saved_data_opens_whole(visit, start_server, family):  # noqa: F811
    # With no archive to correct it, the list is what was saved.
    server = start_server("--database", UNREACHABLE_ARCHIVE.format(port=free_port()))
    saved = [{"name": name, "value": value} for name, value in family["storage"].items()]
    origin = {"origin": server.url, "localStorage": saved}
    ken = await visit(at=server.url, storage_state={"cookies": [], "origins": [origin]})
    page = ken.page
    await expect(page.locator(".person")).to_have_text("Ken")
    assert await player_of(ken) == player_in(family)
    await expect(page.locator(".continue")).to_contain_text("can't be updated just now")
    await expect(page.locator(".continue a")).to_contain_text("With Ben")
    await expect(page.locator(".home-suggestion")).to_be_visible()
    assert await page.evaluate("import('/base/preferences.js').then((m) => m.notified.get().on)")
    await ken.follow("Play with friends")
    await expect(page.locator("#days-7")).to_be_checked()

    await page.click(".person")
    await ken.dialog.get_by_role("button", name="Gran").click()
    await expect(page.locator(".person")).to_have_text("Gran")
    assert await player_of(ken) != player_in(family)
    if standings := family["storage"].get("hopstar.v1.standings"):
        rank = json.loads(standings)["diamond"]["rank"]
        await ken.follow("Hopstar")
        await expect(page.locator(".home-quick")).to_contain_text(rank.replace("kyu", " kyu"))
    assert "unreadable" not in await page.evaluate("Object.keys(localStorage).join()")


async def test_a_familys_cookie_alone_brings_everybody_back(visit, server, family):  # noqa: F811
    cookie = {"name": f"hopstar-{server.port}", "value": family["cookie"], "url": server.url}
    ken = await visit(before=lambda context: context.add_cookies([cookie | {"httpOnly": True}]))
    assert await player_of(ken) == player_in(family)
    await ken.page.click(".person")
    await expect(ken.page.locator(".family button")).to_have_text(["Ken", "Gran"])
