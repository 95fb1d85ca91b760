"""Rated tables, the change on the result card, and the page of ranks."""

import re

from playwright.async_api import expect

from tests.client.web.person import in_browser
from tests.client.web.players import begin
from tests.client.web.test_small_screens import Walk
from tests.server.archive.clubbing import admit, new_club
from tests.support.wire import Wire

pytestmark = in_browser

MARK = ".table-status > small"


async def rated_win(winner, loser):
    tables = await begin(winner, loser, rated=True)
    for table in tables:
        await table.wait_for(lambda table=table: table.my_turn)
        await table.move((await table.legal()).moves[0])
    await tables[1].resign()
    await winner.ratings.result(tables[0].code)


async def resign(person):
    await person.choose("Resign")
    await person.page.get_by_role("dialog").get_by_role("button", name="Resign").click()


async def test_a_table_says_which_it_is_and_its_card_shows_the_change(visit):
    ann = await visit()
    page, card = ann.page, ann.page.locator(".rated-result")
    await ann.create("me", "me", rated=True)
    await expect(page.locator(MARK)).to_have_text("Unrated")
    await ann.button("Rules").click()
    await expect(page.get_by_role("dialog")).to_contain_text("it is on a shared device")
    await page.keyboard.press("Escape")

    await ann.create("me", "cpu:12kyu", rated=True)
    await expect(page.locator(MARK)).to_have_text("Rated")
    await expect(ann.button("Hint").or_(ann.button("Undo"))).to_have_count(0)
    await resign(ann)
    await expect(card).to_have_text("This game did not count for your rating.")

    for shown in "Your first rank", r"−\d+ \d+ points? to":
        await ann.create("me", "cpu:12kyu", rated=True)
        await ann.play("n1-l6")
        await expect(ann.piece("l6")).to_be_visible()
        await ann.may_move()
        await resign(ann)
        await expect(card).to_contain_text(re.compile(shown))
    words = await card.text_content()
    await page.reload()
    await expect(card).to_have_text(words)
    await ann.is_accessible()
    walk = Walk(ann)
    await walk.finds("a rated result", ".rated-result a", ".result .button")
    assert walk.faults == []
    await card.get_by_role("link").click()
    await expect(page.get_by_role("img", name="A graph of 2 games")).to_be_visible()


async def test_the_page_has_a_graph_a_clubs_leaderboard_and_a_public_one_to_opt_in_to(
    visit, connect, server
):
    ann = await visit("/#/ratings")
    page, rows = ann.page, ann.page.locator(".leaders li")
    await expect(page.get_by_role("heading", name="No rank yet")).to_be_visible()
    await ann.rename("<b>Ann</b>")
    me, ben = await connect(token=await ann.token()), await connect(name="Ben")
    for winner, loser in (me, ben), (ben, me), (me, ben), (me, ben):
        await rated_win(winner, loser)
    await page.reload()
    await expect(page.locator(".ratings-recent li")).to_have_count(4)
    await ann.button("List me").click()
    await expect(page.locator(".leaders [data-me]")).to_contain_text("<b>Ann</b>")
    await ann.is_accessible()
    await ann.button("Take me off").click()
    await expect(page.locator(".leaders [data-me]")).to_have_count(0)

    async with await Wire.open(server.ws_url) as teacher, await Wire.open(server.ws_url) as pupil:
        await teacher.hello(token=ben.token, name="Ben")
        await pupil.hello(token=me.token, name="Ann")
        club = await new_club(teacher)
        await admit(teacher, club, pupil)
    await ann.go(f"/#/club/{club}")
    await ann.follow("Leaderboard by rank")
    await expect(rows.locator("bdi")).to_have_text(["Ann", "Ben"])
    await page.get_by_label("Game", exact=True).select_option("nim357")
    await expect(page.get_by_text("Nobody is here yet.")).to_be_visible()


async def test_a_rated_quick_match_is_remembered_and_tells_of_an_absence(visit, connect):
    ann = await visit("/#/match/nim357")
    await ann.page.locator("#rated-true").check()
    await ann.page.reload()
    await expect(ann.page.locator("#rated-true")).to_be_checked()
    await ann.button("Find a rated game").click()
    await expect(ann.page.locator(MARK)).to_have_text("Rated")
    ben = await connect(name="Ben")
    table = await ben.match("nim357", rated=True)
    await table.wait_for(lambda: table.presence and len(table.presence.connected) == 2)
    await expect(ann.seats.nth(1)).to_contain_text("Ben")
    await ben.close()
    await expect(ann.toasts).to_contain_text("Ben is away, and will lose")
