from playwright.async_api import expect

from hopstar_engine.games import GAMES
from hopstar_protocol.values import TimeControl
from tests.client.web.person import in_browser

pytestmark = in_browser


async def test_the_lobby_is_live_and_in_pages_and_leads_to_a_seat(visit, connect, start_server):
    node = start_server("--no-rate-limits")
    ann = await visit("/#/lobby", at=node.url, viewport={"width": 360, "height": 640})
    rows = ann.page.locator(".listing")
    await expect(ann.page.locator(".lobby-empty")).to_be_visible()

    ben = await connect(node.url, name="<b>Ben</b>")
    clock = TimeControl(per_move_ms=30_000)
    wanted = await ben.create("diamond", ["me", "open"], public=True, clock=clock)
    await expect(rows).to_contain_text(["Waiting · Standard · 30 s a move<b>Ben</b>Free seat"])
    assert "30\xa0s\xa0a\xa0move" in await rows.text_content(), "a clock stays on one line"
    await ann.is_accessible()
    await ann.button("Join").focus()
    full = [await ben.create("nim357", ["me", "me"], public=True) for _ in range(20)]
    await expect(ann.page.locator(".lobby-pages")).to_have_text("Page 1 of 2")
    await expect(rows).to_have_count(20)
    await expect(ann.button("Join")).to_be_focused()

    await ann.button("Next page").click()
    await expect(rows).to_have_count(1)
    await expect(rows.get_by_role("link")).to_have_text("Watch")
    await expect(ann.button("Join")).to_have_count(0)
    await full[0].resign()
    await expect(rows).to_have_count(20)
    await ann.button("Join").click()
    await wanted.wait_for(lambda: wanted.state.status == "playing")
    await ann.page.locator(".table").wait_for()
    assert ann.code == wanted.code


async def test_a_table_opened_from_the_lobby_is_public_and_the_next_is_not(visit, connect):
    ann, ben = await visit("/#/lobby"), await connect()
    for ways, is_public in ((["Open a table"], True), (["Hopstar", "Play with friends"], False)):
        for way in ways:
            await ann.follow(way)
        await ann.button("Get the link").click()
        await ann.page.locator(".table").wait_for()
        assert (await ben.watch(ann.code)).state.settings.public == is_public


async def test_quick_match_meets_a_client_that_asks_for_the_same_game_and_size(visit, connect):
    ann = await visit(locale="ja", color_scheme="dark", viewport={"width": 360, "height": 640})
    await ann.follow("だれかと対戦")
    await ann.page.check("#players-4")
    await ann.page.check("#game-nim357")
    await expect(ann.page.locator("[name=players]")).to_have_count(1)
    await ann.page.check("#game-diamond")
    await expect(ann.page.locator("#players-4")).to_be_checked()
    await ann.is_accessible()
    waiting = await (await connect()).match("diamond", {"players": 4, "camp": "tip"})
    await ann.button("相手をさがす").click()
    await ann.page.locator(".table").wait_for()
    assert ann.code == waiting.code


async def test_each_game_is_pictured_inside_its_tile(visit):
    ann = await visit("/#/match", viewport={"width": 360, "height": 640})
    boards = ann.page.locator(".match-picture [role=img]")
    await expect(boards).to_have_count(len(GAMES))
    boxes = [await board.bounding_box() for board in await boards.all()]
    tiles = [await tile.bounding_box() for tile in await ann.page.locator(".match-picture").all()]
    assert boxes == tiles
