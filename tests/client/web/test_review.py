from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import in_browser
from tests.client.web.positions import LADDER
from tests.support.children import cpu_worker, frozen

pytestmark = in_browser

COMPILING_MS = 180_000
LEFT = {"x": 2, "y": 20}
HOLE_UNDER = """(mark) => {
    const { e, f } = mark.transform.baseVal[0].matrix;
    return document.querySelector(`[data-hole][cx="${e}"][cy="${f}"]`).dataset.hole;
}"""


async def test_the_review_shows_the_lead_the_longest_chain_and_better_paths(visit, connect):
    room = await (await connect(name="Ben")).create("diamond", ["me", "me"], **LADDER)
    ann = await visit(f"/#/review/{room.code}", viewport={"width": 360, "height": 640})
    page, title = ann.page, ann.page.locator(".caption h2")
    await expect(page.locator("h1")).to_contain_text("once the game is over")
    moves = ["i4-g4-g6-e6", "f2-g2", "e6-g6-g4", "g2-f2"]
    for move in moves:
        await room.move(move)
    await room.resign()
    await page.reload()
    await page.locator(".lead").wait_for(timeout=COMPILING_MS)
    review = await room.review()

    await page.get_by_role("button", name="Best chain").click()
    await expect(title).to_have_text("3 hops in a row!")
    await ann.sees_landings(3)

    lesson = review.seats[0].lessons[0]
    await page.get_by_role("button", name="Worst").click()
    before = new_game("diamond", LADDER["options"], LADDER["position"])
    for move in moves[: lesson.ply]:
        before = before.play(move)
    await ann.sees(before)
    assert await page.locator(".aim").evaluate(HOLE_UNDER) == lesson.path[-1]
    landing = page.locator(".recalled .landing").last
    assert await landing.evaluate(HOLE_UNDER) == moves[lesson.ply].split("-")[-1]
    await ann.is_accessible()

    await page.locator(".lead-plot").click(position=LEFT)
    await expect(title).to_have_text("The start")
    await expect(page.locator(".lead figcaption")).to_contain_text("Neck and neck")
    await expect(page.locator(".aim")).to_have_count(0)
    await page.locator(".lead-plot").drag_to(page.locator(".lead-plot"), source_position=LEFT)
    await expect(title).to_have_text("Move 2 of 4")


async def test_the_lead_is_the_moves_saved_and_does_not_change_hands_with_each_turn(visit):
    ann = await visit("/#/changes")
    frames = [{"finished": [None, None], "seat": (ply + 1) % 2} for ply in range(7)]
    to_go = [[9, 10], [9, 9], [8, 9], [8, 8], [3, 8], [3, 7]]
    margins = await ann.page.evaluate(
        """async ([frames, toGo]) => {
            const { leader, leads } = await import("/screens/review/lead.js");
            return leads(frames, toGo).map(leader);
        }""",
        [frames, to_go],
    )
    assert [margin["by"] for margin in margins] == [0, 0, 0, 0, 0, 2, 4]
    assert margins[-1]["seat"] == 0


async def test_a_suggested_path_is_played_with_one_tap_and_gives_way_to_another_piece(visit):
    ann = await visit("/#/changes")
    await ann.page.evaluate(
        """async (line) => {
            const game = await (await import("/games/registry.js")).loadGame("diamond");
            const { preview } = await import("/games/preview.js");
            const legal = await preview("diamond", line);
            window.played = [];
            const handlers = { play: ({ move }) => played.push(move), prompt() {} };
            const colors = ["red", "blue"];
            const view = game.createView({ ...legal, colors, viewpoint: 0, handlers });
            document.querySelector("main").replaceChildren(view.element);
            view.show(legal.frames[0]);
            view.suggest({ move: "i4-g4-g6-e6", path: ["i4", "g4", "g6", "e6"] });
            view.offer(legal);
        }""",
        LADDER,
    )
    aim = ann.page.locator(".aim")
    await ann.tap("k1")
    await expect(aim).to_have_count(0)
    await ann.tap("k1")
    assert await aim.evaluate(HOLE_UNDER) == "e6"
    await ann.tap("e6")
    assert await ann.page.evaluate("played") == ["i4-g4-g6-e6"]


async def test_those_who_wait_for_a_review_see_their_place(start_server, visit, connect):
    server = start_server("--cpu-workers=1")
    ben = await connect(at=server.url, patience=COMPILING_MS / 1000)
    rooms = [await ben.create("diamond", ["me", "me"]) for _ in range(2)]
    for room in rooms:
        await room.move("n1-l6")
        await room.resign()

    with frozen([cpu_worker(server)]):
        ann = await visit(f"/#/review/{rooms[0].code}", at=server.url)
        await expect(ann.page.locator(".pending")).to_contain_text("Getting ready")
        cho = await visit(f"/#/review/{rooms[1].code}", at=server.url, locale="ja")
        await expect(cho.page.locator(".pending")).to_contain_text("次は、このゲームの番です。")
        await ann.is_accessible()
    await cho.page.locator(".lead").wait_for(timeout=COMPILING_MS)
    await ann.page.locator(".lead").wait_for()
