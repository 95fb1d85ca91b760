"""The analysis board: variations, the best moves, links, and playing on."""

import re

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.boards import SMALL_PHONE, Board
from tests.client.web.person import in_browser
from tests.client.web.test_small_screens import COMPILING_MS, Walk
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = in_browser

MOVES = ["n2-l7", "g3-g4", "m5-l5", "g1-g3-g5"]
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def after(*moves):
    state = new_game("diamond")
    for move in moves:
        state = state.play(move)
    return state


async def has_moves(person, moves, at):
    await expect(person.page).to_have_url(re.compile(re.escape(f"moves={moves}&at={at}") + "$"))


async def test_a_replay_branches_and_its_variations_are_reordered_deleted_and_shared(
    visit, connect
):
    room = await (await connect()).create("diamond", ["me", "me"], moves=MOVES)
    ann = await visit(f"/#/replay/{room.code}/2", **SMALL_PHONE, **CLIPBOARD)
    await ann.button("Analyse").tap()
    # It is where Analyse was, so a tap could count as the second of a double tap.
    await ann.button("Best moves").press("Enter")
    await ann.may_move()
    await ann.tap("m7", "i5")
    await expect(ann.prompt).to_have_class("warning")
    await ann.tap("m7")
    await ann.play("m7-l6")
    await has_moves(ann, "n2-l7,g3-g4,m5-l5(m7-l6),g1-g3-g5", 4)
    await ann.play("g4-g5")
    await ann.sees(after(*MOVES[:2], "m7-l6", "g4-g5"))
    await ann.is_accessible()

    await ann.button("This move").tap()
    await ann.button("Make this the main line").tap()
    reordered = "n2-l7,g3-g4,m7-l6(m5-l5,g1-g3-g5),g4-g5"
    await has_moves(ann, reordered, 6)
    for key, moves in (("ArrowDown", MOVES[:3]), ("End", MOVES), ("ArrowLeft", MOVES[:3])):
        await ann.page.keyboard.press(key)
        await ann.sees(after(*moves))
    await ann.page.keyboard.press("Delete")
    await has_moves(ann, "n2-l7,g3-g4,m7-l6,g4-g5", 2)
    await ann.may_move()
    await ann.button("Undo").tap()
    await has_moves(ann, reordered, 4)

    await ann.button("Share").tap()
    await ann.button("Copy link").tap()
    ben = await visit(await ann.page.evaluate("navigator.clipboard.readText()"), locale="ja-JP")
    await ann.page.reload()
    for person in ann, ben:
        await person.sees(after(*MOVES[:3]))
        await expect(person.page.locator(".variation .notation")).to_have_text(MOVES[2:])
        await expect(person.page.locator(".best-moves")).to_be_hidden()


async def test_a_best_move_is_played_and_the_game_goes_on_against_a_rank(visit, connect):
    ann = await visit("/#/analysis/diamond?rules=preset:ten,players:3", locale="ja-JP")
    lines = ann.page.locator(".best-list button")
    await expect(lines).to_have_count(3, timeout=COMPILING_MS)
    await expect(lines.first.locator(".to-go > span")).to_have_text([re.compile(r"^\d+$")] * 3)
    await expect(ann.page.locator(".best-arrows text")).to_have_text(["3", "2", "1"])
    await ann.is_accessible()
    walk = Walk(ann)
    await walk.finds("analysis", ".best-list button", ".playback-controls .button", ".tool")
    assert walk.faults == []

    start, end = (await lines.nth(1).locator(".best-move").inner_text()).split("→")
    await lines.nth(1).click()
    await expect(ann.page.locator(".prompt h2")).to_have_text("きいろの番")
    await ann.button("ここから対戦").click()
    await ann.dialog.get_by_role("combobox").select_option(label="20級")
    await ann.button("ここからはじめる").click()
    await ann.page.locator(".table").wait_for()
    await ann.may_move()
    state = (await (await connect()).watch(ann.code)).state
    assert [seat.level for seat in state.seats] == ["20kyu", None, "20kyu"]
    assert re.fullmatch(f"{start}-(.*-)?{end}", *state.moves)


@pytest.mark.parametrize(
    ("game", "moves", "taps", "tree"),
    [
        ("nim357", "c2", ["a3", "a3"], "c2(a1)"),
        ("scorpion", "e2e4", ["d2", "d4"], "e2e4(d2d4)"),
        ("frontier", "e2e4", ["g1", "f3"], "e2e4(g1f3)"),
        ("phoenix", "e2e4", ["b1", "d4"], "e2e4(b1d4)"),
        ("dragonchess", "2a2-2a3", ["2b2", "2b3"], "2a2-2a3(2b2-2b3)"),
    ],
)
async def test_every_other_game_branches(visit, game, moves, taps, tree):
    ann = await visit(f"/#/analysis/{game}?moves={moves}&at=0")
    await Board(ann).may_move()
    await Board(ann).tap(*taps)
    await has_moves(ann, tree, 2)
    await expect(ann.button("Best moves")).to_have_count(0)


async def test_a_line_ends_by_its_own_history_and_a_bad_link_says_why(visit):
    shuffle = "g1f3,g8f6,f3g1,f6g8"
    ann = await visit(f"/#/analysis/scorpion?moves={shuffle},{shuffle}")
    await expect(ann.page.locator(".prompt h2")).to_have_text("A draw")

    await ann.page.goto("/#/analysis/scorpion?moves=e2e4(<b>x,d7d5),e7e5,e1e8,a7a6")
    await expect(ann.toasts).to_contain_text("its line was cut there")
    await has_moves(ann, "e2e4,e7e5", 2)

    for query in "moves=e2e4(d2d4", "rules=players:9":
        await ann.page.goto("/#/analysis/scorpion")
        await ann.page.locator(".analysis").wait_for()
        await ann.page.goto(f"/#/analysis/scorpion?{query}")
        await expect(ann.page.locator("h1")).to_have_text("This link can't be opened.")


async def test_a_player_in_a_rated_game_is_told_why_there_are_no_best_moves(visit, server):
    ann = await visit()
    await ann.create("me", "cpu:easy", rated=True)
    async with await Wire.open(server.ws_url) as elsewhere:
        await elsewhere.hello(token=await ann.token())

        async def is_listed():
            return (await elsewhere.ok("games"))["games"]

        await eventually(is_listed)
    await ann.page.goto("/#/analysis/diamond")
    await expect(ann.page.locator(".best-list")).to_contain_text("help in your rated game")
    await ann.play("n2-l7")
    await ann.sees(after("n2-l7"))
