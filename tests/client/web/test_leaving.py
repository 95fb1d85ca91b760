"""What keeps a seat, and what gives it up."""

import json

import pytest
from playwright.async_api import expect

from hopstar_protocol.values import TimeControl
from tests.client.web.person import in_browser
from tests.support.waiting import eventually

pytestmark = in_browser


async def test_a_page_reached_from_the_table_keeps_the_seat_and_says_what_is_due(visit, connect):
    clock = TimeControl(total_ms=600_000)
    room = await (await connect()).create("diamond", ["me", "open"], clock=clock)
    ben = await visit(f"/r/{room.code}")
    page, news = ben.page, ben.page.locator(".reminder [role=status]")
    await ben.button("Take a seat").click()
    await room.wait_for(lambda: room.my_turn and len(room.presence.connected) == 2)
    messages = room.messages()

    await ben.button("Rules").click()
    await ben.dialog.get_by_role("link", name="How to play").click()
    await expect(news).to_have_text("The game is on")
    await ben.follow("What's new")
    await page.locator(".changes").wait_for()
    await page.go_back()
    await page.locator(".lesson .offering").wait_for()
    await ben.button("日本語").click()
    await expect(news).to_have_text("ゲーム中です")
    await ben.button("English").click()
    await ben.follow("Back to the table")
    await ben.button("Menu").wait_for()
    await page.go_back()
    await room.move("n1-l6")
    async for message in messages:
        assert len(getattr(message, "connected", (0, 1))) == 2
        if getattr(message, "move", None):
            break

    await expect(news).to_have_text("Your turn")
    await expect(page).to_have_title("● Your turn · How to play · Hopstar")
    await page.locator("footer").scroll_into_view_if_needed()
    await expect(page.locator(".reminder .clock[data-state=running]")).to_be_in_viewport()
    await ben.is_accessible()
    await page.reload()
    await expect(news).to_have_text("Your turn")
    await room.propose("takeback")
    await expect(news).to_have_text("Your answer is needed")
    await room.wait_for(lambda: len(room.presence.connected) == 2)

    await ben.follow("Hopstar")
    await room.wait_for(lambda: len(room.presence.connected) == 1)
    await ben.follow("How to play")
    await page.locator(".lesson").wait_for()
    await expect(news).to_have_count(0)
    await expect(page).to_have_title("How to play · Hopstar")


async def test_the_replay_tells_of_the_turn_and_of_a_rematch(visit, connect):
    ann = await visit()
    room = await (await connect()).join(await ann.create("me", "open", game="diamond"))
    news = ann.page.locator(".reminder [role=status]")
    await ann.play("n1-l6")
    await room.wait_for(lambda: room.my_turn)
    await ann.choose("Replay")
    await ann.page.locator(".replay-layout").wait_for()
    # The replay watches the room too, and must not end the watching as it closes.
    await ann.follow("What's new")
    await ann.page.locator(".changes").wait_for()
    await room.move((await room.legal()).moves[0])
    await expect(news).to_have_text("Your turn")
    await ann.page.go_back()
    await room.resign()
    await expect(news).to_be_hidden()
    await room.rematch()
    await expect(news).to_have_text("A rematch?")
    await ann.follow("Back to the table")
    await ann.button("Accept").click()
    await expect(ann.headline).to_have_text("Yellow to move")


@pytest.mark.parametrize("by_way_of_help", [False, True])
async def test_going_away_from_a_search_cancels_it(visit, connect, start_server, by_way_of_help):
    node = start_server()
    ann = await visit("/#/match", at=node.url)
    await ann.button("Find a game").click()
    await ann.page.locator(".countdown").wait_for()
    room = await (await connect(node.url)).watch(ann.code)
    if by_way_of_help:
        await ann.follow("How to play")
        await expect(ann.page.locator(".reminder")).to_contain_text("Looking for players")
        await ann.follow("Hopstar")
    else:
        await ann.page.go_back()
    await room.wait_for(lambda: all(seat.player is None for seat in room.state.seats))
    assert room.state.status == "waiting"
    assert await ann.page.evaluate("localStorage['hopstar.v1.games']") == "[]"


async def test_a_match_that_is_found_after_the_person_left_does_not_run(
    visit, connect, start_server
):
    held = []

    def between(page_side):
        server_side = page_side.connect_to_server()

        def from_page(text):
            if json.loads(text)["type"] == "match":
                held.append(lambda: server_side.send(text))
            else:
                server_side.send(text)

        page_side.on_message(from_page)

    node = start_server()
    ann = await visit(
        "/#/match", at=node.url, before=lambda context: context.route_web_socket("**/ws?*", between)
    )
    await ann.button("Find a game").click()
    await eventually(lambda: held)
    await ann.follow("Hopstar")
    room = await (await connect(node.url)).match("diamond", {"players": 2})
    held[0]()
    await room.wait_for(lambda: room.state.status == "ended")
    assert room.state.places == (1, 2)
    await expect(ann.page.locator(".home")).to_be_visible()
