"""Choosing a CPU's rank."""

from playwright.async_api import expect

from tests.client.web.person import in_browser


@in_browser
async def test_a_rank_is_stepped_to_from_a_level_and_is_kept_for_the_next_game(visit):
    ann = await visit("/#/new/diamond/cpu", locale="ja", viewport={"width": 320, "height": 568})
    await ann.page.check("#level-master")
    await expect(ann.page.locator("#level-rank-more")).to_be_disabled()
    await ann.page.select_option("#level-rank", "1kyu")
    await expect(ann.page.locator("#level-master")).not_to_be_checked()
    await ann.page.dblclick("#level-rank-more")
    await expect(ann.page.locator("#level-rank")).to_have_value("2dan")
    await ann.is_accessible()
    await ann.button("はじめる").click()
    await expect(ann.seats.nth(1)).to_contain_text("CPU 二段")
    await ann.go("/")
    await expect(ann.page.locator(".home-quick button")).to_contain_text("二段")


@in_browser
async def test_the_host_steps_past_ranks_without_starting_the_game(visit):
    ann = await visit()
    await ann.create("me", "open")
    await ann.seats.nth(1).get_by_role("button").click()
    await ann.page.select_option("#seat-1-rank", "20kyu")
    await ann.page.click("#seat-1-rank-less")
    await ann.is_accessible()
    await ann.page.click("#seat-1-rank-assign")
    await expect(ann.seats.nth(1)).to_contain_text("CPU 21 kyu")
    await ann.may_move()
