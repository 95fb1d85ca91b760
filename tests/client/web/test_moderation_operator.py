"""What the operator denies is hidden, or plainly said."""

import pytest
from playwright.async_api import expect

from tests.client.web.person import in_browser, script
from tests.client.web.players import player_of
from tests.support.operator import Desk, new_secret
from tests.support.server import ServerProcess

pytestmark = in_browser

NOTE_LOBBY = """new MutationObserver(() => {
    window.sawLobby ||= Boolean(document.querySelector("[href$=lobby]"));
}).observe(document, { childList: true, subtree: true });"""


@pytest.fixture(scope="module")
def operated(tmp_path_factory):
    places = "--data", tmp_path_factory.mktemp("data")
    with ServerProcess(*places, "--no-rate-limits", "--cpu-workers=1") as node:
        yield Desk(node, new_secret(*places))


@pytest.fixture
def server(operated):
    return operated.server


async def test_what_is_switched_off_goes_and_does_not_flash_on_the_next_visit(visit, operated):
    ann = await visit(before=script(NOTE_LOBBY))
    links = ann.page.locator(".home-more a")
    await expect(links).to_have_count(6)
    await operated.ok("switch", name="lobby", on=False)
    await expect(links).to_have_count(5)
    await ann.page.reload()
    await expect(links).to_have_count(5)
    assert not await ann.page.evaluate("sawLobby")

    await ann.follow("Quick match")
    await ann.page.locator(".match").wait_for()
    await ann.go("/#/new/diamond/public")
    await expect(ann.page.locator("#public-true")).to_have_count(0)
    await ann.button("Get the link").click()
    await ann.choose("Room settings")
    await expect(ann.page.locator("#room-locked-true")).to_be_visible()
    await expect(ann.page.locator("#room-public-true")).to_have_count(0)
    assert not await ann.page.evaluate("sawLobby")
    await operated.ok("switch", name="lobby", on=True)
    await expect(ann.page.locator("#room-public-true")).to_be_visible()


async def test_without_an_invitation_one_can_only_follow_a_link(visit, connect, operated):
    room = await (await connect()).create("diamond", ["me", "open"])
    await operated.ok("switch", name="invitation_only", on=True)
    ben = await visit()
    await expect(ben.page.locator(".home-closed")).to_contain_text("This server is by invitation.")
    await expect(ben.page.locator("[href*='#/new'], .home-quick")).to_have_count(0)
    await ben.is_accessible()
    await ben.go("/#/new")
    await expect(ben.page.locator("h1")).to_contain_text("This server is by invitation.")
    await ben.go(f"/r/{room.code}")
    await ben.button("Take a seat").click()
    await room.wait_for(lambda: room.my_turn)
    await room.resign()
    await expect(ben.result).to_be_visible()
    await expect(ben.result.get_by_text("New game")).to_have_count(0)
    await operated.ok("switch", name="invitation_only", on=False)


async def test_a_banned_player_is_told_and_can_still_reach_their_data(visit, operated):
    ann = await visit()
    await ann.create("me", "cpu:easy")
    player = await player_of(ann)
    await operated.ok("ban", player=player, days=1, reason="test")
    await expect(ann.page.locator("h1")).to_contain_text("has stopped you from playing")
    await ann.go("/")
    await expect(ann.page.locator("h1")).to_contain_text("has stopped you from playing")
    await ann.follow("Devices and data")
    await expect(ann.page.locator(".erase")).to_be_visible()
    await ann.follow("Hopstar")
    await operated.ok("lift", player=player)
    await expect(ann.page.locator(".home-quick")).to_be_visible()


async def test_a_closed_table_says_so_and_offers_no_rematch(visit, connect, operated):
    ann = await visit()
    code = await ann.create("me", "open")
    await (await connect()).join(code)
    await ann.play("n1-l6")
    await operated.ok("close", room=code, reason="test")
    await expect(ann.result).to_contain_text("The operator closed this table.")
    await expect(ann.button("Rematch")).to_have_count(0)
    await ann.go("/#/history")
    await expect(ann.page.locator(".summary-state")).to_have_text("Closed by the operator")
