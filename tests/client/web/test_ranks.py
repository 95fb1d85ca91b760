"""Choosing a CPU's rank, and the rank that follows the player's results."""

from playwright.async_api import expect

from tests.client.web.person import in_browser, script
from tests.client.web.players import archived
from tests.client.web.ranked_games import play

NARROW = {"width": 320, "height": 568}


def quick(person):
    return person.page.locator(".home-quick button")


@in_browser
async def test_a_rank_is_stepped_to_from_a_level_and_is_kept_for_the_next_game(visit):
    ann = await visit("/#/new/diamond/cpu", locale="ja", viewport=NARROW)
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
    await expect(quick(ann)).to_contain_text("二段")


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


@in_browser
async def test_the_rank_follows_results_to_the_next_game_and_to_another_device(visit, connect):
    ann = await visit(viewport=NARROW)
    await expect(quick(ann)).to_contain_text("18 kyu")
    code = await ann.create("me", "cpu:18kyu", options={"preset": "ten"}, rated=True)
    client = await connect(token=await ann.token())
    await play(client, code)
    await expect(ann.button("Next: 14 kyu")).to_be_in_viewport(ratio=1)
    await ann.page.reload()
    await ann.button("Next: 14 kyu").click()
    await expect(ann.seats.nth(1)).to_contain_text("CPU 14 kyu")
    await play(client, ann.code, rounds=5)
    await expect(ann.button("Next: 16 kyu")).to_be_visible()

    await archived(client, 2)
    same = script(f"localStorage['hopstar.v1.token'] = '\"{await ann.token()}\"'")
    await expect(quick(await visit(before=same))).to_contain_text("16 kyu")

    await ann.go("/#/new/diamond/cpu")
    await ann.page.check("#level-easy")
    await ann.go("/")
    await expect(quick(ann)).to_contain_text("Easy")
    await ann.follow("Set up")
    await ann.page.get_by_label("Just right for me: 16 kyu").check()
    await ann.go("/")
    await expect(quick(ann)).to_contain_text("16 kyu")


@in_browser
async def test_rated_is_remembered_for_the_one_tap_game_and_not_for_friends(visit, connect):
    ann = await visit("/#/new/diamond/cpu")
    await ann.page.get_by_role("switch").check()
    await ann.page.check("#mode-friends")
    await expect(ann.page.get_by_role("switch")).not_to_be_checked()
    await expect(ann.page.locator("#hints-true")).to_have_count(1)
    await ann.page.get_by_role("switch").check()
    await expect(ann.page.locator("#hints-true, #cover-30")).to_have_count(0)
    await ann.go("/")
    await expect(quick(ann)).to_contain_text("Rated")
    await quick(ann).click()
    await ann.may_move()
    assert (await (await connect()).watch(ann.code)).state.settings.rated


@in_browser
async def test_a_rating_from_games_with_people_is_shown_and_is_where_the_cpu_begins(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open", rated=True)
    client, theirs = await connect(token=await ann.token()), await (await connect()).join(code)
    own = await client.join(code)
    for ply, room in enumerate((own, theirs)):
        await room.wait_for(lambda room=room, ply=ply: room.state.turn == room.state.ply == ply)
        await room.move((await room.legal()).moves[0])
    await theirs.resign()
    await archived(client, 1)
    await ann.go("/")
    mine = ann.page.locator(".home-practice [href$=ratings]")
    await expect(mine).to_contain_text("My rank: ")
    rank = (await mine.inner_text()).removeprefix("My rank: ").removesuffix("?")
    assert rank != "18 kyu"
    await expect(quick(ann)).to_contain_text(rank)
