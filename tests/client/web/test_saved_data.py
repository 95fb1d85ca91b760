import asyncio
import json

from playwright.async_api import expect

from tests.client.web.person import LAN_HOST, Person, in_browser, script
from tests.client.web.players import PLAYER
from tests.support.waiting import eventually

pytestmark = in_browser

NO_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
            get() { throw new DOMException("Access is denied.", "SecurityError"); },
        });
    }
"""


def stored(server, items):
    entries = [{"name": name, "value": value} for name, value in items.items()]
    return {"cookies": [], "origins": [{"origin": server.url, "localStorage": entries}]}


async def test_with_storage_disabled_a_seat_still_outlasts_a_reload(visit):
    ann = await visit(before=script(NO_STORAGE))
    await ann.rename("Ann")
    await ann.page.get_by_role("button", name="Play the CPU").click()
    await ann.may_move()
    await ann.page.reload()
    await ann.play("n1-l6")
    await expect(ann.piece("l6")).to_be_visible()
    await expect(ann.seats.first).to_contain_text("AnnYou")


async def test_over_plain_http_a_link_is_copied_and_a_game_is_played(visit, server):
    home_network = f"http://{LAN_HOST}:{server.port}"
    ann = await visit(at=home_network)
    assert await ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await ann.follow("Play with friends")
    await ann.button("Get the link").click()
    await ann.button("Copy link").click()
    await expect(ann.page.locator(".invitation")).not_to_contain_text("--host")
    link = f"{home_network}/r/{ann.code}?openExternalBrowser=1"

    await ann.follow("Hopstar")
    field = ann.page.get_by_label("Have a room code?")
    await field.press("ControlOrMeta+v")
    await expect(field).to_have_value(link)
    await field.press("Enter")
    await ann.button("Start now, with CPUs").click()
    await ann.play("n1-l6")
    await expect(ann.piece("l6")).to_be_visible()


async def test_junk_is_set_aside_and_a_newer_versions_data_is_left_alone(visit, server):
    junk = {
        "hopstar.v1.token": '"short"',
        "hopstar.v1.name": "17",
        "hopstar.v1.language": '"constructor"',
        "hopstar.v1.theme": "{not json",
        "hopstar.v1.games": '[null, {"room": 3}]',
    }
    misfit = {"diamond": {"players": 5, "level": [], "first": 9, "rules": {"preset": 1, "king": 2}}}
    others = {"hopstar.v2.token": "from the future", "hopstar.v1.setups": json.dumps(misfit)}
    ann = await visit(storage_state=stored(server, junk | others))
    await ann.button("Play the CPU 18 kyu · 2 players · Standard").click()
    await ann.may_move()

    kept = await ann.page.evaluate("({...localStorage})")
    assert others.items() <= kept.items()
    for name, value in junk.items():
        assert value in (kept[name], kept.get(f"{name}.unreadable"))
    assert json.loads(kept["hopstar.v1.games"])[0]["room"] == ann.code


async def test_tabs_that_each_made_a_token_end_up_as_one_player(visit):
    # Each tab first finds storage and the cookie empty, as if both started in the same instant.
    race = """
        const read = Storage.prototype.getItem, write = Storage.prototype.setItem;
        let written = false;
        Storage.prototype.getItem = function (k) { return written ? read.call(this, k) : null; };
        Storage.prototype.setItem = function (...item) {
            written ||= this === localStorage;
            write.apply(this, item);
        };
        const get = fetch, none = Response.json({ profiles: [] });
        window.fetch = async (url, init) => url === "/session" && !written ? none : get(url, init);
    """
    first = await visit(before=script(race))
    early = await eventually(lambda: first.page.evaluate(PLAYER))
    tabs = [first, *[Person(await first.page.context.new_page()) for _ in range(2)]]
    await asyncio.gather(*(tab.go("/") for tab in tabs[1:]))

    async def one_new_player():
        players = {await tab.page.evaluate(PLAYER) for tab in tabs}
        return len(players) == 1 and players.isdisjoint({early, None})

    await eventually(one_new_player)
