"""How a game ended, at the table and in the replays of its room and its record."""

import re

import pytest
from playwright.async_api import expect

from tests.client.web.person import in_browser

pytestmark = in_browser

HEAD = '[Hopstar "1"] [Game "diamond"] [Player1 "Ann"] [Player2 "Ben"]\n'


async def test_resigning_against_two_level_cpus_is_coming_last(visit, connect):
    ann = await visit()
    code = await ann.create("me", "cpu:easy", "cpu:easy")
    await (await (await connect(token=await ann.token())).join(code)).resign()
    await expect(ann.result).to_contain_text("You came 3rdYou resigned.")
    await ann.go(f"/#/replay/{code}")
    await expect(ann.page.locator(".caption")).to_contain_text("You came 3rdYou resigned.")
    await expect(ann.page.locator(".replay-players li").first).to_have_text("Red3rdResigned")

    ben = await visit(f"/r/{code}")
    await expect(ben.result).to_contain_text("Yellow and Green share 1st placeRed resigned.")


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ('[Places "2 1"] [Reason "resigned"]', "Ben won.*Ann resigned"),
        ('[Places "1 2"] [Reason "timeout"]', "Ann won.*Ben ran out of time"),
        ('[Places "1 1"] [Reason "agreed"]', "A draw.*agreed to a draw"),
    ],
)
async def test_the_replay_of_a_record_says_how_it_ended(visit, ending, words):
    cho = await visit("/#/record")
    await cho.page.fill("textarea", f"{HEAD}1. n2-l7\n{ending}")
    await cho.button("Open").click()
    await cho.button("To the last move").click()
    await expect(cho.page.locator(".caption")).to_contain_text(re.compile(words))
