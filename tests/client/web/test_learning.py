import pytest
from playwright.async_api import expect

from hopstar_engine import IllegalMove, new_game
from hopstar_engine.diamond import referee
from hopstar_engine.diamond.rules import OWNER
from hopstar_server.version import VERSION
from tests.client.web.person import in_browser
from tests.client.web.positions import BOARD, TEN, cells

pytestmark = in_browser


def try_scene(scene):
    rules, pieces = new_game("diamond", TEN).rules, cells(scene["pieces"])
    path = [BOARD.holes[name] for name in scene["move"].replace("~", "-").split("-")]
    seat = rules.seats[OWNER[pieces[path[0]]]]
    if "~" in scene["move"]:
        referee.after_swap(rules, seat, pieces, *path)
    else:
        referee.after_path(BOARD, seat, pieces, path)


async def test_the_lesson_corrects_a_wrong_move_and_leads_to_a_win(visit):
    ann = await visit("/#/help")
    await ann.button("Try it").click()
    await ann.play("g4-g3")
    await ann.button("Try again").click()
    for move in ("g4-f5", "g4-e6", "i4-e6", "k2-g6"):
        await ann.play(move)
        await ann.button("Next").click()
    await ann.play("e3-a1")
    await expect(ann.prompt).to_contain_text("You won!")


async def test_the_diagrams_and_the_presets_agree_with_the_engine(visit):
    ann = await visit()
    scenes = await ann.page.evaluate("import('/games/diamond/help/scenes.js').then(m => m.SCENES)")
    for scene in scenes.values():
        if "refusal" in scene:
            with pytest.raises(IllegalMove) as refused:
                try_scene(scene)
            assert refused.value.reason == scene["refusal"]
        elif "move" in scene:
            try_scene(scene)

    presets = await ann.page.evaluate(
        """import("/games/diamond/options.js").then(({ PRESETS, optionsFor }) =>
            Object.keys(PRESETS).map((preset) => optionsFor({ preset }, 2)))"""
    )
    assert len(presets) == 4
    for options in presets:
        assert options.items() <= new_game("diamond", {"preset": options["preset"]}).options.items()


async def test_a_long_japanese_title_breaks_between_its_words(visit):
    ann = await visit("/#/help/frontier", locale="ja", viewport={"width": 360, "height": 640})
    lines = await ann.page.locator("h1").evaluate(
        """({ firstChild: text }) => {
            const word = new Range();
            word.setStart(text, text.data.indexOf("あそびかた"));
            word.setEnd(text, text.length);
            return word.getClientRects().length;
        }"""
    )
    assert lines == 1


async def test_the_footer_has_the_version_and_its_changes(visit):
    ann = await visit()
    await expect(ann.page.locator("footer")).to_contain_text(f"Hopstar {VERSION}")
    await ann.follow("What's new")
    await expect(ann.page.locator("h2").first).to_have_text(f"Version {VERSION}")


async def test_a_change_of_language_keeps_the_lessons_step_and_the_place_on_the_page(visit):
    ann = await visit("/#/help")
    task = ann.page.locator(".lesson-task")
    await ann.page.locator("summary").first.click()
    await ann.button("Try it").click()
    await ann.play("g4-f5")
    await ann.button("Next").click()
    await ann.button("日本語").dispatch_event("click")
    await expect(task).to_contain_text("2 / 5\u2002とびこそう")
    await expect(ann.page.locator(".lesson-board")).to_be_in_viewport()
    await expect(ann.page.locator("details").first).to_have_attribute("open", "")
    shown = await task.locator("p").evaluate("({ firstChild }) => firstChild.data")
    assert "e6" not in shown, "the board has no coordinates"
