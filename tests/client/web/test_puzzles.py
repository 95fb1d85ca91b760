"""The daily puzzle, practice and the solo race's records, as somebody on a phone meets them."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from bench.puzzles import proof
from hopstar_engine.puzzles import daily, solution_after
from hopstar_engine.puzzles.collection import by_id, entries
from hopstar_engine.puzzles.races import best_known
from tests.client.web.boards import SMALL_PHONE
from tests.client.web.person import in_browser
from tests.client.web.players import answering
from tests.client.web.test_small_screens import ACTIONS, DIALOG, PROMPT, Walk
from tests.support.waiting import eventually

pytestmark = in_browser

PHONE = SMALL_PHONE | {"timezone_id": "UTC"}
ARCHIVE_DOWN = {"type": "error", "code": "unavailable", "reason": "archive_down", "message": "No."}


def today():
    return datetime.now(UTC).date()


async def ask(person, kind, **fields):
    """Send a request on the page's own connection."""
    sending = """async ([kind, fields]) =>
        (await import("/net/session.js")).connection.request(kind, fields)"""
    await person.page.evaluate(sending, [kind, fields])


async def shown(person):
    return by_id(await person.page.locator(".puzzle").get_attribute("data-puzzle"))


async def reaches(person, state):
    await expect(person.page.locator(".prompt")).to_have_attribute("data-state", state)


async def play(person, *moves):
    """Each landing is tapped, as the length of a chain matters."""
    for move in moves:
        await person.may_move()
        holes = move.split("-")
        await person.tap(*holes, holes[-1])


async def solve(person):
    await play(person, *(await shown(person)).solution)
    await reaches(person, "solved")


async def miss(person):
    puzzle = await shown(person)
    legal = proof.start_of(puzzle).legal_moves()
    wrong = [move for move in legal if solution_after(puzzle, [move]) is None]
    # The topmost piece is in view even in a close-up.
    await play(person, min(wrong))
    await reaches(person, "wrong")
    await person.may_move()


async def test_the_daily_puzzle_forgives_a_miss_and_its_result_spoils_nothing(visit):
    ann = await visit("/#/puzzles/daily", permissions=["clipboard-read"], **PHONE)
    puzzle = await shown(ann)
    assert puzzle == daily(today())
    await miss(ann)
    await ann.sees(proof.start_of(puzzle))
    await ann.page.reload()
    await ann.button("Hint").click()
    ring = ann.page.locator(".puzzle-ring")
    await expect(ring).to_have_attribute("data-ring", puzzle.solution[0].split("-")[0])
    await solve(ann)
    await ann.is_accessible()
    await ann.button("Share").click()
    await ann.button("Copy").click()
    title, marks, link = (await ann.page.evaluate("navigator.clipboard.readText()")).splitlines()
    assert re.fullmatch(rf"Hopstar puzzle, \w+ {today().day}", title)
    assert marks == "★☆☆ 🟨💡🟩"
    assert link.endswith(f"#/puzzles/daily/{today()}")


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_the_day_is_that_of_my_calendar(visit, zone):
    ann = await visit("/#/puzzles/daily", timezone_id=zone)
    assert await shown(ann) == daily(datetime.now(ZoneInfo(zone)).date())


async def test_a_streak_outlasts_an_outage_and_follows_me_to_another_device(visit):
    is_down = False

    def refuse(request):
        needs_archive = request["type"] in ("puzzle_done", "puzzle_progress", "practice")
        return ARCHIVE_DOWN if is_down and needs_archive else None

    ann = await visit("/#/puzzles", before=answering(refuse), **PHONE)
    yesterday = today() - timedelta(1)
    result = {"puzzle": daily(yesterday).id, "moves": daily(yesterday).solution}
    await ask(ann, "puzzle_done", **result, date=str(yesterday))
    await ann.page.reload()
    streak = ann.page.locator(".puzzle-streak")
    await expect(streak).to_have_text("1 day")

    is_down = True
    await ann.follow("Solve it")
    await solve(ann)
    await expect(streak).to_have_text("2 days in a row")
    await ann.button("More puzzles").click()
    await expect(ann.page.locator("h1")).to_have_text("Practice")
    await ann.follow("All puzzles")
    await expect(ann.page.locator("main")).to_contain_text("kept on this device")

    is_down = False
    await ann.page.reload()
    await expect(ann.page.locator("main")).to_contain_text("You have solved 2.")
    token = f"localStorage['hopstar.v1.token'] = '\"{await ann.token()}\"'"
    tablet = await visit("/#/puzzles/daily", before=lambda c: c.add_init_script(token), **PHONE)
    await reaches(tablet, "solved")
    await expect(tablet.page.locator(".puzzle-streak")).to_have_text("2 days in a row")


async def test_practice_begins_with_the_lessons_and_leaving_undoes_no_miss(visit):
    ann = await visit("/#/puzzles/practice", **PHONE)
    await expect(ann.prompt).to_contain_text("A piece can step")
    await solve(ann)
    score = ann.page.locator(".puzzle-score")
    await expect(score).to_contain_text("+")
    await ann.button("Next").click()
    await expect(ann.prompt).to_contain_text("A piece can hop")
    await miss(ann)
    await ann.follow("All puzzles")
    await ann.follow("Start practising")
    await expect(ann.prompt).to_contain_text("A piece can hop")
    await solve(ann)
    await expect(score).to_contain_text("−")


async def test_another_solution_is_accepted_and_hints_follow_it(visit):
    entry = next(e for e in entries().values() if len(e.ways.split()) > e.puzzle().par == 2)
    puzzle = entry.puzzle()
    lines = proof.finishes(proof.start_of(puzzle), 2)
    first, _ = next(line for line in lines if line[0] != puzzle.solution[0])
    ann = await visit(f"/#/puzzles/one/{puzzle.id}", **PHONE)
    await play(ann, first)
    await reaches(ann, "right")
    for state in "piece", "move":
        await ann.button("Hint").click()
        await reaches(ann, state)
    await ann.button("Play it").click()
    await reaches(ann, "solved")


async def test_an_address_of_no_puzzle_says_so(visit):
    ann = await visit("/#/puzzles")
    for path, words in {
        "daily/2027-02-30": "no such puzzle",
        "daily/2999-01-01": "isn't out yet",
        "one/nonsense": "no such puzzle",
        "practice/mistake": "No mistakes are waiting",
    }.items():
        await ann.page.goto(f"/#/puzzles/{path}")
        await expect(ann.page.locator(".error-page")).to_contain_text(words)


async def test_a_solo_race_shows_my_best_beside_the_best_known(visit):
    line = best_known("ten")
    ann = await visit("/#/puzzles", **PHONE)
    await ann.button("Start a solo race: Small board").click()
    await expect(ann.page.locator(".race-records")).to_have_text(f"Best known: {len(line)}")
    for ply, move in enumerate(("j4-i4", "i4-j4", *line)):
        await ask(ann, "move", room=ann.code, ply=ply, move=move)
    await expect(ann.result).to_contain_text("A new personal best!")
    row = ann.page.get_by_role("row", name="Small board")

    async def is_listed():
        await ann.go("/#/puzzles")
        await ann.page.reload()
        return f"{len(line) + 2} moves" in await row.inner_text()

    await eventually(is_listed)
    await ann.is_accessible()


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
async def test_every_action_can_be_reached_on_a_small_phone(visit, locale):
    ann = await visit("/#/puzzles", locale=locale, **PHONE)
    walk, actions = Walk(ann), ann.page.locator(f"{ACTIONS} >> visible=true")
    await walk.finds("the puzzles", ".puzzles-today .button")
    await ann.page.locator(".puzzles-today .button").click()
    await walk.finds("the daily puzzle", ACTIONS)
    await actions.nth(1).click()
    await reaches(ann, "shown")
    await walk.finds("the solution", ACTIONS, PROMPT)
    await ann.page.locator(".prompt .primary").click()
    await solve(ann)
    await walk.finds("solved", ACTIONS, PROMPT)
    await ann.page.locator(".prompt .primary").click()
    await walk.finds("sharing", DIALOG, "dialog .row .button")
    assert not walk.faults
