"""A head start, from the set-up to the rematch and the replay."""

from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import in_browser


@in_browser
async def test_a_child_on_a_shared_device_keeps_the_head_start_in_the_rematch(visit):
    ann = await visit("/#/new/diamond/device", viewport={"width": 320, "height": 568})
    await ann.page.click(".setup-handicap summary")
    await ann.page.select_option("#handicap-1", "8")
    await ann.page.check("#preset-ten")
    await ann.page.click("#handicap-1-less")
    await expect(ann.page.locator(".setup-handicap summary")).to_contain_text("Yellow 5 steps")
    await ann.is_accessible()
    await ann.button("Start game").click()
    start = new_game("diamond", {"preset": "ten", "handicap": "0-5"})
    await ann.may_move()
    await ann.sees(start)
    first = ann.code
    await ann.play(start.legal_moves()[0])
    await ann.sees(start.play(start.legal_moves()[0]))
    await ann.page.evaluate(
        "async (room) => (await import('/net/session.js')).connection.request('resign', { room })",
        first,
    )
    await ann.button("Play again").click()
    await expect(ann.headline).to_have_text("Yellow to move")
    await ann.sees(start)
    await ann.go(f"/#/replay/{first}")
    await ann.sees(start)
    await ann.go("/")
    await expect(ann.page.locator(".home-quick button")).not_to_contain_text("handicap")


@in_browser
async def test_a_friends_handicap_is_for_one_table_and_is_never_rated(visit, connect):
    ann = await visit("/#/new/diamond/friends")
    await ann.page.get_by_role("switch").check()
    await ann.page.check("#players-3")
    await ann.page.click(".setup-handicap summary")
    await ann.page.select_option("#handicap-2", "3")
    await ann.page.reload()
    await expect(ann.page.get_by_role("switch")).to_be_disabled()
    await ann.button("Get the link").click()
    await expect(ann.page.locator(".table-status")).to_contain_text("Standard with a handicap")
    room = (await (await connect()).watch(ann.code)).state
    assert (room.options["handicap"], room.settings.unrated) == ("0-0-3", "handicap")
    await ann.go("/#/new/diamond/friends")
    await expect(ann.page.locator(".setup-handicap summary")).to_contain_text("None")
