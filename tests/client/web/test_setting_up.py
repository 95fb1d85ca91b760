import re

from playwright.async_api import expect

from hopstar_engine.games import GAMES
from hopstar_protocol.values import TimeControl
from tests.client.web.person import Person, in_browser

pytestmark = in_browser

SMALL = {"width": 360, "height": 640}
ONE_TAP = re.compile("^Play the CPU")


async def started(person, connect, button):
    await person.button(button).click()
    await person.page.locator(".table").wait_for()
    return (await (await connect()).watch(person.code)).state


async def test_the_tables_settings_outlast_a_reload_and_none_reaches_a_cpu_game(visit, connect):
    ann = await visit("/#/new/diamond/friends", viewport=SMALL)
    fold = ann.page.locator(".setup-settings summary")
    await expect(ann.page.locator("#clock-off")).to_be_hidden()
    await fold.click()
    for choice in ("clock-total", "total-300", "increment-2", "cover-0", "public-true"):
        await ann.page.check(f"#{choice}")
    await ann.page.check("#hints-true")
    await ann.is_accessible()
    await ann.page.reload()
    await expect(fold).to_contain_text("5 min + 2 s · Public · No CPU steps in · Set phrases only")
    kept = (await started(ann, connect, "Get the link")).settings
    assert kept.clock == TimeControl(total_ms=300_000, increment_ms=2000)
    assert (kept.cover_after_ms, kept.public, kept.chat, kept.hints) == (
        None,
        True,
        "phrases",
        True,
    )

    await ann.follow("Hopstar")
    assert (await started(ann, connect, ONE_TAP)).settings.clock is None
    await ann.follow("Hopstar")
    await ann.follow("Set up")
    await fold.click()
    for choice in ("level-master", "clock-move", "limit-60"):
        await ann.page.check(f"#{choice}")
    room = await started(ann, connect, "Start game")
    assert room.seats[1].level == "master"
    assert (room.settings.clock, room.settings.public) == (TimeControl(per_move_ms=60_000), False)

    await ann.follow("Hopstar")
    await expect(ann.page.locator(".way.primary")).to_contain_text("Timed")
    await ann.follow("Play with friends")
    await expect(fold.locator("small")).to_have_text("5 min + 2 s · No CPU steps in · Hints on")


async def test_a_table_from_the_lobby_is_public_only_while_the_form_says_so(visit, connect):
    ann = await visit("/#/lobby")
    fold = ann.page.locator(".setup-settings summary")
    await ann.follow("Open a table")
    await expect(fold).to_contain_text("Public")
    await fold.click()
    await ann.page.check("#public-false")
    await ann.page.reload()
    await expect(fold.locator("small")).to_have_text("No clock")
    settings = (await started(ann, connect, "Get the link")).settings
    assert (settings.public, settings.chat) == (False, "text")

    await ann.go("/#/lobby")
    await ann.follow("Open a table")
    await ann.follow("Change")
    await ann.page.click("h2 a[href*=nim357]")
    await ann.button("日本語").click()
    await ann.button("English").click()
    await expect(fold).to_contain_text("Public")
    assert (await started(ann, connect, "Get the link")).settings.public
    await ann.page.evaluate("import('/base/navigation.js').then(m => m.navigate('/#/new/nim357'))")
    await expect(fold.locator("small")).to_have_text("No clock")


async def test_each_tab_makes_the_table_that_it_shows(visit, connect):
    ann = await visit("/#/new/diamond/cpu")
    await ann.page.check("#level-easy")
    other = Person(await ann.page.context.new_page())
    await other.go("/#/new/diamond/device")
    await other.page.check("#players-3")
    await ann.page.check("#color-green")
    await other.page.reload()
    room = await started(other, connect, "Start game")
    assert [seat.kind for seat in room.seats] == ["person"] * 3
    assert room.seats[0].color == "red"
    room = await started(ann, connect, "Start game")
    assert [(seat.color, seat.level) for seat in room.seats] == [("green", None), ("red", "easy")]


async def test_the_picker_draws_every_game_and_one_with_fixed_sides_asks_for_a_side(visit, connect):
    ann = await visit(viewport=SMALL)
    await ann.follow("Play with friends")
    await ann.follow("Change")
    await expect(ann.page.locator(".picker-picture:has(svg)")).to_have_count(len(GAMES))
    await ann.is_accessible()
    await ann.page.click("h2 a[href*=phoenix]")
    await ann.page.get_by_role("radio", name="Black").check()
    await expect(ann.page.locator("[name=color], [name=first]")).to_have_count(0)
    room = await started(ann, connect, "Get the link")
    assert (room.game, [seat.kind for seat in room.seats]) == ("phoenix", ["open", "person"])
    await ann.go("/")
    await expect(ann.page.locator(".continue strong")).to_contain_text("Phoenix")
