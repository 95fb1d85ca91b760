from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import LAN_HOST, in_browser, script

pytestmark = in_browser

SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; };"


async def test_one_tap_starts_a_game_against_the_cpu_and_continue_returns_to_it(visit, connect):
    ann = await visit()
    await ann.page.get_by_role("button", name="Play the CPU").click()
    await expect(ann.page).to_have_title("● Your turn · Hopstar")
    await expect(ann.seats.nth(1)).to_contain_text("CPU 18 kyu")
    code = ann.code
    await ann.play("n1-l6")
    await expect(ann.page.locator("#announcements")).to_contain_text("Yellow ")

    await ann.follow("Hopstar")
    await ann.follow("Against the CPU")
    await expect(ann.piece("l6")).to_be_visible()
    assert ann.code == code

    await ann.follow("Hopstar")
    await expect(ann.page.locator(".continue")).to_contain_text("Move 3")
    await (await (await connect(token=await ann.token())).watch(code)).resign()
    await ann.go("/")
    await expect(ann.page.locator(".continue")).to_have_attribute("hidden", "")


async def test_the_set_up_previews_remembers_and_creates_what_was_chosen(visit, connect):
    ann = await visit("/#/new")
    pieces = ann.page.locator(".setup-board .piece")
    await expect(pieces).to_have_count(30)
    for choice, count in {"players-6": 60, "players-3": 45, "preset-ten": 30}.items():
        await ann.page.check(f"#{choice}")
        await expect(pieces).to_have_count(count)
    for choice in (
        *("mode-friends", "cpus-1", "level-strong", "color-green", "first-1", "preset-custom"),
        *("camp-tip", "king-false", "foreign-open", "swap-false"),
    ):
        await ann.page.check(f"#{choice}")
    await expect(pieces).to_have_count(18)
    await expect(ann.page.locator(".setup-board .crown")).to_have_count(0)

    await ann.page.reload()
    await ann.button("Get the link").click()
    await expect(ann.headline).to_have_text("Waiting for players")
    room = (await (await connect()).watch(ann.code)).state
    assert [(seat.kind, seat.color, seat.level) for seat in room.seats] == [
        ("person", "green", None),
        ("open", "red", None),
        ("cpu", "yellow", "strong"),
    ]
    chosen = {"board": "small", "camp": "tip", "king": False, "foreign": "open", "swap": False}
    assert room.options == new_game("diamond", {**chosen, "players": 3, "first": 1}).options

    await ann.follow("Hopstar")
    await ann.follow("Solo race")
    await expect(pieces).to_have_count(6)
    await ann.button("Start game").click()
    await ann.play("k1-j4")
    await expect(ann.headline).to_have_text("Move 2")


async def test_two_taps_give_a_link_that_says_when_other_devices_cannot_open_it(visit, server):
    ann = await visit(before=script(SHARE_SHEET), permissions=["clipboard-read", "clipboard-write"])
    await ann.follow("Play with friends")
    await ann.button("Get the link").click()
    await ann.button("Copy link").click()
    await expect(ann.button("Copied")).to_be_visible()
    link = f"{server.url}/r/{ann.code}?openExternalBrowser=1"
    assert await ann.page.evaluate("navigator.clipboard.readText()") == link
    await ann.button("Share").click()
    assert await ann.page.evaluate("shared.url") == link
    await expect(ann.page.locator(".invitation")).to_contain_text("--host 0.0.0.0")


async def test_a_page_on_loopback_links_and_draws_the_address_for_other_devices(
    visit, start_server, connect
):
    node = start_server("--public-url", f"http://{LAN_HOST}:8000")
    ann = await visit(at=node.url)
    link = f"http://{LAN_HOST}:8000/r/{await ann.create('me', 'open')}?openExternalBrowser=1"
    await expect(ann.page.get_by_label("Link to this table")).to_have_value(link)
    await expect(ann.page.locator(".invitation")).not_to_contain_text("--host")
    rows = await (await connect(node.url)).qr(link)
    drawn = await ann.page.locator(".qr path").evaluate(
        """(path, size) => Array.from({length: size}, (_, y) => Array.from({length: size},
            (_, x) => Number(path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))).join(""))""",
        len(rows),
    )
    assert drawn == list(rows)


async def test_a_room_code_is_read_as_people_type_it_and_a_wrong_one_is_explained(visit, connect):
    room = await (await connect()).create("diamond", ["me", "open"])
    ben = await visit()
    field = ben.page.get_by_label("Have a room code?")
    await field.fill("hello")
    await field.press("Enter")
    await expect(ben.page.locator("#code-problem")).to_contain_text("10 letters and digits")
    await field.fill("BBBBB BBBBB")
    await field.press("Enter")
    await expect(ben.page.locator("h1")).to_contain_text("There is no such room")

    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.code.lower())
    await field.fill(f"　{wide[:5]}ー{wide[5:]} ")
    await field.press("Enter")
    await ben.button("Take a seat").click()
    await expect(ben.headline).to_have_text("Red to move")
    home, goal = await ben.point("e1"), await ben.point("m13")
    assert home[0] == goal[0]
    assert home[1] > goal[1]
