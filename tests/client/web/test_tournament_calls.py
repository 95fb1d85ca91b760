"""Players are taken to their table and back, and are never trapped there."""

from playwright.async_api import expect

from tests.client.web.person import Person, in_browser
from tests.client.web.players import come_back, look_away
from tests.client.web.tournaments import is_seated, sentence

pytestmark = in_browser


def bar(person):
    return person.page.locator(".tournament-call")


async def test_a_player_is_taken_from_any_screen_back_and_on_to_the_next_round(hall):
    await hall.open("Ben")
    ann = await hall.pupil("Ann")
    await ann.go("/#/help")
    tables = await hall.start()
    await is_seated(ann)
    await expect(ann.page.locator(".tournament-way")).to_contain_text("Round 1")
    await hall.resign(*tables)
    await expect(ann.result).to_contain_text("Standings in")
    await expect(ann.page.locator("[aria-current] .total")).to_have_text("2")
    await expect(ann.page.locator(".reminder >> visible=true")).to_have_count(0)

    [table] = await hall.start(2)
    await is_seated(ann)
    assert ann.code == table["room"]
    await hall.resign(table)
    await ann.button("Stay here").click()
    await ann.button("Back to the standings").click()
    await expect(sentence(ann)).to_have_text("Well played! You are number 1 of 2, with 4 points.")


async def test_a_page_that_is_opened_or_woken_after_the_call_goes_to_the_table(hall):
    await hall.open()
    ann, ben = await hall.pupil("Ann"), await hall.pupil("Ben")
    await ann.page.goto("about:blank")
    await look_away(ben)
    await hall.start()
    await ann.go("/")
    await expect(ann.page.locator(".tournament-way")).to_be_visible()
    await expect(ben.page).to_have_title(
        "● Your tournament game is ready · 3-5-7 tournament · Hopstar"
    )
    await come_back(ben)
    await is_seated(ben)
    await is_seated(ann)


async def test_going_back_gives_a_bar_and_not_a_loop(hall):
    await hall.open("Ben")
    ann = await hall.pupil("Ann")
    await hall.start()
    await is_seated(ann)
    await ann.page.go_back()
    await expect(bar(ann)).to_be_visible()
    await expect(sentence(ann)).to_have_text("You're at table 1, against Ben.")
    await ann.page.reload()
    await ann.button("日本語").click()
    await bar(ann).get_by_role("link", name="自分の席へ").click()
    await is_seated(ann)
    await expect(bar(ann)).to_have_count(0)


async def test_of_several_tabs_one_goes_and_the_projector_stays(hall):
    await hall.open("Ben")
    first = await hall.pupil("Ann")
    second, wall = [Person(await first.page.context.new_page()) for _ in range(2)]
    await second.go("/#/changes")
    await wall.go(f"/#/projector/{hall.code}")
    await second.page.click("h1")
    await wall.page.click("h1")
    await hall.start()
    await is_seated(second)
    await expect(bar(first)).to_be_visible()
    await expect(wall.page.locator(".wall [data-turn]")).to_be_visible()

    third = Person(await first.page.context.new_page())
    await third.go("/")
    await expect(bar(third)).to_be_visible()


async def test_a_game_with_people_is_not_broken_off_but_one_with_a_cpu_is(hall, connect):
    await hall.open()
    ann, ben = await hall.pupil("Ann"), await hall.pupil("Ben")
    friendly = await ann.create("me", "open")
    await (await connect()).join(friendly)
    await ann.may_move()
    await ben.create("me", "cpu:easy")
    await hall.start()
    await expect(ben.page.locator(".tournament-way")).to_be_visible()
    await expect(ann.dialog).to_contain_text("If you don't come soon, you lose that game.")
    await ann.button("Stay here").click()
    assert ann.code == friendly
    await bar(ann).get_by_role("link").click()
    await is_seated(ann)


async def test_whoever_is_out_at_a_table_of_three_may_go_back_early(hall):
    await hall.open("Ben", "Cy", game="diamond", table_size=3)
    ann = await hall.pupil("Ann")
    [table] = await hall.start()
    await is_seated(ann)
    await (await hall.wire(token=await ann.token())).ok("resign", room=table["room"])
    await expect(ann.question).to_have_text("Your game is done.")
    await ann.page.locator(".question").get_by_role("button", name="Standings").click()
    await expect(sentence(ann)).to_have_text("Waiting for 1 game to finish.")
    await ann.page.reload()
    await expect(sentence(ann)).to_have_text("Waiting for 1 game to finish.")
    await expect(ann.page.locator(".reminder >> visible=true")).to_have_count(0)


async def test_an_arena_goes_from_one_table_to_the_next(hall):
    await hall.open("Ben", system="arena", rounds=None)
    ann = await hall.pupil("Ann")
    [first] = await hall.start()
    await is_seated(ann)
    await hall.resign(first)
    await expect(ann.result).to_be_visible()
    view = await hall.view(lambda view: view["tables"] and view["results"])
    await ann.page.wait_for_url(f"**/r/{view['tables'][0]['room']}")
