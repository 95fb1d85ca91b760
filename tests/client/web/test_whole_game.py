from functools import partial
from random import Random

from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from tests.client.web.person import in_browser
from tests.client.web.positions import TEN

pytestmark = in_browser
choose = GAMES["diamond"].players["normal"]


def has_moved_on(room, ply):
    return room.state.status == "ended" or (room.state.ply > ply and room.state.turn is not None)


async def test_two_people_and_a_cpu_play_to_the_end_while_a_third_watches(visit, connect):
    ann = await visit(viewport={"width": 800, "height": 500})
    await ann.rename("Ann")
    code = await ann.create("me", "open", "open", options={**TEN, "camp": "tip"})
    link = await ann.page.get_by_label("Link to this table").input_value()
    ben = await visit(link, locale="ja", has_touch=True)
    await ben.button("参加する").tap()
    await expect(ann.seats.nth(1)).to_contain_text("Online")
    await ann.button("Start now, with CPUs").click()
    await expect(ann.headline).to_have_text("Your turn")
    cat = await visit(link)
    await expect(cat.headline).to_have_text("Ann to move")
    await expect(ben.page.locator(".audience")).to_have_text("観戦 1人")

    room = await (await connect()).watch(code)
    options, chance = room.state.options, Random(1)
    while room.state.status == "playing":
        ply, turn = room.state.ply, room.state.turn
        if turn != 2:
            state = new_game("diamond", options, room.state.position)
            await (ann, ben)[turn].sees(state)
            await (ann, ben)[turn].play(choose(state, chance, 0.01))
        await room.wait_for(partial(has_moved_on, room, ply))

    places = room.state.places
    assert room.state.reason in ("finished", "settled")
    assert sorted(places) == [1, 2, 3]
    for person in (ann, ben, cat):
        await person.sees(new_game("diamond", options, room.state.position))
    names = [name for _, name in sorted(zip(places, ("Ann", "Yellow", "Green"), strict=True))]
    for person in (ann, cat):
        await expect(person.result.locator("li bdi")).to_have_text(names)
    await expect(ben.seats.nth(1).locator(".seat-place")).to_have_text(f"{places[1]}位")


async def test_two_people_share_a_device_until_one_resigns(visit):
    family = await visit()
    await family.follow("Pass and play")
    await family.button("Start game").click()
    await expect(family.headline).to_have_text("Red to move")
    await family.play("n1-l6")
    await expect(family.headline).to_have_text("Yellow to move")
    await family.choose("Rotate the board")
    assert (await family.point("e1"))[1] > (await family.point("q1"))[1]
    await family.play("e5-f5")
    await family.sees(new_game("diamond").play("n1-l6").play("e5-f5"))

    await family.choose("Resign")
    await family.button("Keep playing").click()
    await family.play("m5-l5")
    await expect(family.headline).to_have_text("Yellow to move")
    await family.choose("Resign")
    await (
        family.page.get_by_role("dialog", name="Resign for Yellow?")
        .get_by_text("Resign", exact=True)
        .click()
    )
    await expect(family.result).to_contain_text("Red wins!")
    await family.follow("Hopstar")
    await expect(family.page.locator(".continue")).to_have_attribute("hidden", "")


async def test_with_three_seats_a_resigner_takes_last_place_and_the_others_play_on(visit):
    family = await visit()
    await family.create("me", "me", "me")
    await family.choose("Resign")
    await family.page.get_by_role("dialog").get_by_text("Resign", exact=True).click()
    await expect(family.seats.first).to_contain_text("Resigned3rd")
    await expect(family.headline).to_have_text("Yellow to move")
