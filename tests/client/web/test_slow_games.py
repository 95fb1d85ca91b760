"""Games over days, and live games that wait."""

from playwright.async_api import expect

from tests.client.web.person import in_browser

pytestmark = in_browser


async def test_friends_choose_days_and_nobody_who_has_left_looks_lost(visit, connect):
    ann = await visit("/#/new/diamond/friends")
    await expect(ann.page.locator("#pace-live")).to_be_checked()
    await ann.page.get_by_role("radio", name="Over days").check()
    await expect(ann.page.locator("#days-3")).to_be_checked()
    await expect(ann.page.locator("[name=clock], [name=cover]")).to_have_count(0)
    await ann.button("Get the link").click()
    link = await ann.page.get_by_label("Link to this table").input_value()
    await ann.follow("Hopstar")

    ben = await visit(link)
    assert "?" not in ben.page.url
    await ben.button("Take a seat").click()
    await expect(ben.seats.first).to_contain_text("Not here now")
    await expect(ben.page.locator(".table-top")).to_be_empty()
    await expect(ben.prompt).to_contain_text("You can close this page.")
    await expect(ben.prompt).to_contain_text("The clock starts when Red opens the game.")
    await expect(ben.page.get_by_role("timer")).to_have_text(["3 days", "3 days"])
    await ann.page.locator(".continue a").click()
    await expect(ben.page.get_by_role("timer")).to_have_text(["2d 23h", "3 days"])
    await expect(ben.prompt).to_contain_text("The game waits on your first page.")
    await ben.button("Rules").click()
    await expect(ben.dialog).to_contain_text("3 days a move. Whoever runs out of time loses.")
    assert (await (await connect()).watch(ben.code)).state.settings.pace == "slow"


async def test_a_live_game_of_two_waits_after_a_few_covered_turns(visit, connect):
    ann = await visit("/#/new/diamond/friends")
    await ann.button("Get the link").click()
    await ann.page.locator(".table").wait_for()
    assert (await (await connect()).watch(ann.code)).state.settings.cover_turns == 3

    code = await ann.create("me", "open", cover_after_ms=1000, cover_turns=1)
    ben = await connect(name="Ben")
    await (await ben.join(code)).unwatch()
    await ann.play("n1-l6")
    await expect(ann.toasts).to_contain_text("Ben is away, so a CPU moves for them.")
    await ann.play("m5-l5")
    await expect(ann.prompt).to_contain_text("Waiting for Ben to come back.")
    await ben.join(code)
    await expect(ann.prompt).to_have_text("Waiting for their move…")


async def test_a_takeback_and_a_rematch_wait_for_somebody_who_has_gone(visit):
    ann, ken = await visit(), await visit()
    await ann.rename("Ann")
    await ken.go(f"/r/{await ann.create('me', 'open', pace='slow')}")
    await ken.button("Take a seat").click()
    await ann.may_move()
    await ken.follow("Hopstar")
    await ann.play("n1-l6")
    await ann.button("Undo").click()
    await expect(ann.prompt).to_have_text("Waiting for an answer…")

    await ken.go("/")
    await ken.page.locator(".continue a", has_text="Your turn").click()
    await ken.button("Accept").click()
    await ann.may_move()
    await ken.follow("Hopstar")
    await ann.choose("Resign")
    await ann.dialog.get_by_role("button", name="Resign").click()
    await ann.button("Rematch").click()
    await expect(ann.page.locator(".table-top")).to_contain_text("to accept")
    await ann.page.close()

    await ken.go("/")
    await expect(ken.page.locator(".summary-state")).to_have_text(["You're invited", "You won"])
    await ken.page.locator(".continue a").first.click()
    await expect(ken.page.locator(".table-top")).to_contain_text("Over days")
    await ken.button("Accept").click()
    await ken.may_move()
