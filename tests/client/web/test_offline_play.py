"""Playing with no network. The tests are few and long, as each page must start Python."""

import re
from random import Random

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from hopstar_server.node.rooms import entries
from hopstar_server.store.contract import EMPTY
from tests.client.web.boards import SMALL_PHONE
from tests.client.web.downloading import download, ignore_failed_fetches
from tests.client.web.offline import (
    READ_DATABASE,
    cut_off,
    go_to,
    installed_browser,
    start_python,
)
from tests.client.web.person import Person, in_browser
from tests.client.web.positions import TEN
from tests.client.web.test_puzzles import solve

pytestmark = [in_browser, pytest.mark.timeout(400)]

NEEDS_NETWORK = "That needs the network."
choose = GAMES["diamond"].players["strong"]


async def stored(person, code):
    """The room as it was last shown, and the events of its log."""
    [found] = (
        one for one in await person.page.evaluate(READ_DATABASE) if one["shown"]["room"] == code
    )
    log = entries.decode(EMPTY, list(map(bytes.fromhex, found["entries"])))
    return found["shown"], [entry.event for entry in log]


async def state_of(person, code):
    shown, events = await stored(person, code)
    position = next(one.position for one in reversed(events) if hasattr(one, "position"))
    return new_game("diamond", shown["options"], position)


async def play_turn(person, code):
    """Play a good move, and wait for the CPU's answer. False once the game is over."""
    await person.page.locator(".diamond.offering, .result:visible").first.wait_for()
    if await person.result.is_visible():
        return False
    state = await state_of(person, code)
    await person.sees(state)
    move = choose(state, Random(1), 0.01)
    await person.play(move)
    await expect(person.piece(re.split("[-~]", move)[-1])).to_have_attribute("data-seat", "0")
    return True


async def test_a_whole_game_outlasts_the_server_and_the_browser(
    chromium, start_offline_server, tmp_path
):
    server = start_offline_server()
    async with installed_browser(chromium.browser_type, tmp_path, server.url) as ann:
        await download(ann)
        await ann.page.evaluate("import('/local/prepare.js').then(({ prepare }) => prepare())")
        server.kill()
        await ann.go("/")
        await ann.page.locator(".home-board [data-piece]").first.wait_for()
        await ann.page.get_by_role("button", name="Play the CPU").tap()
        await ann.play("n1-l6")
        await expect(ann.piece("l6")).to_be_visible()
        unfinished = ann.code
        code = await ann.create("me", "cpu:easy", options=TEN)
        for _ in range(2):
            await play_turn(ann, code)
        await ann.may_move()
        before = await state_of(ann, code)
        ignore_failed_fetches(ann)
        assert ann.errors == []

    async with installed_browser(chromium.browser_type, tmp_path, server.url) as ann:
        await ann.go(f"/r/{code}")
        await ann.sees(before)
        other = Person(await ann.page.context.new_page(), touch=True)
        await other.go(f"/r/{code}")
        await play_turn(other, code)
        await other.may_move()
        await ann.sees(await state_of(ann, code))
        await other.page.close()
        while await play_turn(ann, code):
            pass
        shown, events = await stored(ann, code)
        assert events[-1].reason == shown["reason"] == "finished"

        await ann.follow("Replay")
        await ann.sees(new_game("diamond", shown["options"]))
        await ann.page.go_back()
        await ann.button("Play again").tap()
        await expect(ann.page).to_have_url(re.compile(f"/r/(?!{code})L"))
        await ann.may_move()

        await go_to(ann, "/#/history")
        await expect(ann.page.locator("h1")).to_have_text(NEEDS_NETWORK)
        server.start()
        await ann.page.locator(".history").wait_for()
        await go_to(ann, "/")
        await ann.page.locator(f"#game-{unfinished}").tap()
        await ann.may_move()
        await expect(ann.piece("l6")).to_be_visible()
        await ann.create("me", "cpu:easy")
        assert not ann.code.startswith("L")
        ignore_failed_fetches(ann)
        assert ann.errors == []


async def test_all_that_needs_nobody_else_works_and_the_rest_says_why(visit, start_offline_server):
    ann = await visit(at=start_offline_server().url, before=cut_off, **SMALL_PHONE)
    await start_python(ann)
    page = ann.page

    for game in GAMES:
        code = await ann.create("me", "cpu:easy", game=game, clock={"total_ms": 600_000})
        await expect(page.locator(".clock").first).to_contain_text(re.compile("9:|10:"))
        await ann.button("Hint").tap()
        await page.locator(".prompt .primary").tap()
        await page.wait_for_function(
            """(code) => JSON.parse(localStorage["hopstar.v1.games"])
                .some(({ room, ply }) => room === code && ply === 2)""",
            arg=code,
        )
        await ann.button("Undo").tap()
        await expect(ann.button("Undo")).to_have_attribute("aria-disabled", "true")

    await go_to(ann, "/#/new/diamond/cpu")
    await page.get_by_text("Master", exact=True).tap()
    await expect(page.locator(".setup")).to_contain_text("For now you will play Strong.")
    await ann.button("Start game").tap()
    await expect(ann.seats.nth(1)).to_contain_text("Strong")
    await go_to(ann, "/")
    await expect(page.get_by_role("button", name="Play the CPU")).to_contain_text("Strong")
    await ann.is_accessible()
    await ann.follow("Pass and play")
    await ann.button("Start game").tap()
    await ann.play("n1-l6")
    await expect(ann.headline).to_have_text("Yellow to move")
    shared = ann.code

    await go_to(ann, "/#/help")
    await ann.button("Try it").tap()
    await ann.play("g4-f5")
    await expect(ann.button("Next")).to_be_visible()
    await go_to(ann, "/#/analysis/diamond")
    await expect(page.locator("main")).to_contain_text(NEEDS_NETWORK)
    await ann.play("n1-l6")
    await expect(page).to_have_url(re.compile("moves=n1-l6"))
    for kind in ("daily", "practice"):
        await go_to(ann, f"/#/puzzles/{kind}")
        await solve(ann)

    for address in ("/#/lobby", "/#/clubs", "/#/devices", f"/#/review/{shared}", "/r/BCDFGHJKMN"):
        await go_to(ann, address)
        await expect(page.locator("h1")).to_have_text(NEEDS_NETWORK)
    await ann.follow("Games on this device")
    await expect(page.locator(".summary")).to_have_count(len(GAMES) + 2)
    await ann.is_accessible()
    await page.locator(f"[aria-describedby=game-{shared}]").tap()
    await ann.dialog.get_by_role("button", name="Delete").tap()
    await expect(page.locator(".summary")).to_have_count(len(GAMES) + 1)
    assert shared not in str(await page.evaluate(READ_DATABASE))


async def test_a_move_that_finds_storage_full_is_put_back(visit, start_offline_server):
    server = start_offline_server()
    ann = await visit(at=server.url, before=cut_off, **SMALL_PHONE)
    tools = await ann.page.context.new_cdp_session(ann.page)
    await start_python(ann)
    code = await ann.create("me", "me")
    await tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    await ann.play("n1-l6")
    await expect(ann.toasts).to_contain_text("storage is full")
    await ann.sees(new_game("diamond"))
    assert len((await stored(ann, code))[1]) == 2

    await tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    await ann.play("n1-l6")
    await expect(ann.headline).to_have_text("Yellow to move")


async def test_without_its_runtime_a_browser_says_so(visit):
    ann = await visit(before=cut_off)
    await ann.page.get_by_role("button", name="Play the CPU").click()
    await expect(ann.toasts).to_contain_text("Offline play could not start")
    await expect(ann.page.locator(".curtain")).to_have_count(0)
    ann.errors[:] = [error for error in ann.errors if "404" not in error]
