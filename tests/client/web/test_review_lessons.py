"""What the review says of a costly move, and trying that move again."""

import re

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import in_browser
from tests.client.web.test_small_screens import COMPILING_MS, Walk

pytestmark = in_browser

PHONE = {"width": 360, "height": 640}
RETREAT = "n1-l6", "i1-i2", "l6-n1", "i2-i1"
BEFORE = new_game("diamond").play(RETREAT[0]).play(RETREAT[1])
DRAWN_WIDTH = "document.querySelector('.diamond > g').getBoundingClientRect().width / innerWidth"


async def resigned(connect, moves, seats=2):
    ben = await connect(name="Ben", patience=COMPILING_MS / 1000)
    room = await ben.create("diamond", ["me"] * seats, moves=moves)
    for _ in range(seats - 1):
        await room.resign()
    return room, await room.review()


async def at_the_worst(visit, room, **options):
    ann = await visit(f"/#/review/{room.code}", viewport=PHONE, **options)
    await ann.page.locator(".highlights button").first.click()
    return ann


async def test_the_worst_move_is_named_with_its_cost_and_its_piece_and_outlasts_a_reload(
    visit, connect
):
    room, review = await resigned(connect, RETREAT)
    ann = await at_the_worst(visit, room)
    page, worst = ann.page, review.seats[0].lessons[0]
    button = page.locator(".highlights button").first
    shown = re.fullmatch(r"WorstBlunder−([\d.]+) moves", await button.text_content())
    assert float(shown[1]) == pytest.approx(worst.cost, abs=0.051)
    await expect(page.locator(".caption p")).to_contain_text("leading piece (l6)")
    await expect(page.locator(".caption p")).to_contain_text(worst.path[0])
    await expect(page.locator(".marks-key")).to_be_in_viewport(ratio=1)
    assert await page.evaluate(DRAWN_WIDTH) > 0.9
    link = await page.locator(".corners a").get_attribute("href")
    assert link.startswith("/#/analysis/diamond?")
    assert link.endswith(f"moves={','.join(RETREAT)}&at=2")

    await page.wait_for_url(f"**/#/review/{room.code}/0/2")
    await page.reload()
    await expect(page.locator(".caption h2")).to_have_text("Move 3: Blunder (the worst)")
    await expect(button).to_have_attribute("aria-pressed", "true")
    await ann.button("What the marks mean").click()
    await expect(ann.dialog).to_contain_text("Costs 1.5 moves or more.")
    await ann.is_accessible()


async def test_nothing_of_one_players_advice_stays_under_anothers_tab(visit, connect):
    start = new_game("diamond", {"players": 3})
    moves = []
    for _ in range(2):
        moves.append(start.legal_moves()[0])
        start = start.play(moves[-1])
    room, review = await resigned(connect, moves, seats=3)
    ann = await at_the_worst(visit, room)
    page, tabs = ann.page, ann.page.locator(".findings label")
    await ann.button("Try again").click()
    await ann.may_move()

    await tabs.nth(1).click()
    assert review.seats[1].lessons[0].ply == 1
    await expect(page.locator(".caption h2")).to_contain_text("Move 2")
    await expect(page.locator(".recalled")).to_have_attribute("data-color", "yellow")
    await expect(page.locator(".retry-board")).to_have_count(0)

    await tabs.nth(2).click()
    await expect(page.locator(".highlights")).to_have_text("This player made no moves.")
    await expect(page.locator(".caption h2")).to_have_text("Move 1 of 2")
    await expect(page.locator(".aim, .recalled")).to_have_count(0)
    await expect(ann.button("Try again")).to_be_hidden()


@pytest.mark.parametrize("locale", ["en-GB", "ja"])
async def test_a_new_try_is_told_how_it_compares(visit, connect, locale):
    room, review = await resigned(connect, RETREAT)
    ann = await at_the_worst(visit, room, locale=locale)
    page, walk = ann.page, Walk(ann)
    better = review.seats[0].lessons[0].better
    await walk.finds("a lesson", ".corners .button", ".highlights .choice")
    await page.set_viewport_size(PHONE)
    await page.locator(".corners .primary").click()
    await ann.may_move()
    await expect(page.locator(".aim")).to_be_hidden()

    for move, verdicts in (RETREAT[2], "same"), (better, "best"), ("m9-l9", "better|good"):
        await ann.play(move)
        verdict = page.locator(".prompt h2")
        await expect(verdict).to_have_attribute("data-verdict", re.compile(verdicts))
        await expect(
            page.locator(f".retry-board [data-piece={move.split('-')[-1]}]")
        ).to_be_visible()
        if verdicts != "better|good":
            await page.locator(".prompt .primary").click()
    await ann.is_accessible()
    await walk.finds("a verdict", ".prompt .button")
    assert not walk.faults

    await page.locator(".prompt .square").click()
    await ann.sees(BEFORE)
    await expect(page.locator(".aim")).to_be_visible()
    await expect(page.locator(".corners .primary")).to_be_focused()


async def test_an_opened_record_has_a_review_that_outlasts_a_reload(visit, connect):
    room, _ = await resigned(connect, RETREAT)
    ann = await visit("/#/record/review", viewport=PHONE)
    page = ann.page
    await ann.follow("Open a record")
    await page.get_by_role("textbox").fill((await room.export()).record)
    await ann.button("Open").click()
    await ann.follow("Review")
    await page.get_by_role("button", name="Worst").click()
    await page.wait_for_url("**/#/record/review/0/2")
    await page.reload()
    await expect(page.locator(".caption h2")).to_have_text("Move 3: Blunder (the worst)")
    await ann.follow("Replay")
    await expect(page.locator(".caption h2")).to_have_text("The start")


async def test_a_piece_is_named_by_what_sets_it_apart(visit):
    ann = await visit("/#/changes")
    kinds = await ann.page.evaluate(
        """async ([moves, holes]) => {
            const { kindOfPiece } = await import("/games/diamond/pieces.js");
            const { preview } = await import("/games/preview.js");
            const ask = (king) => preview("diamond", { options: { king }, moves });
            const games = await Promise.all([true, false].map(ask));
            return games.map(({ frames, layout }) =>
                holes.map((hole) => kindOfPiece(hole, frames.at(-1), layout)));
        }""",
        [RETREAT[:2], ["q1", "l6", "m9", "i2"]],
    )
    assert kinds == [["king", "first", "plain", "first"], ["last", "first", "plain", "first"]]
