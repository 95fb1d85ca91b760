import re

from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_engine.record import read_record
from tests.client.web.person import in_browser

pytestmark = in_browser

SMALL = {"width": 360, "height": 640}
MOVES = ["n2-l7", "g3-g4", "m5-l5", "g1-g3-g5"]
HEAD = '[Hopstar "1"]\n[Game "diamond"]\n[Player1 "さくら"]\n'
RECORD = HEAD + "1. n2-l7\n2. g3-g4\n3. m5-l5 {cpu}\n4. g1-g3-g5\n"
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def after(ply):
    state = new_game("diamond")
    for move in MOVES[:ply]:
        state = state.play(move)
    return state


async def played(connect, moves):
    room = await (await connect()).create("diamond", ["me", "me"])
    for move in moves:
        await room.move(move)
    return room


async def test_a_finished_game_is_stepped_scrubbed_played_linked_and_saved(visit, connect, server):
    room = await played(connect, MOVES)
    await room.resign()
    ann = await visit(
        f"/#/replay/{room.code}",
        viewport=SMALL,
        has_touch=True,
        permissions=["clipboard-read", "clipboard-write"],
    )
    page, title = ann.page, ann.page.locator(".caption h2")
    await ann.sees(after(0))
    await ann.button("Next move").tap()
    await ann.sees(after(1))
    for key, ply in (("End", 4), ("ArrowLeft", 3), ("Home", 0), ("ArrowRight", 1)):
        await page.keyboard.press(key)
        await ann.sees(after(ply))
    await page.get_by_role("slider").fill("3")
    await ann.sees(after(3))
    await page.locator(".moves button", has_text=MOVES[1]).tap()
    await ann.sees(after(2))
    await expect(page.locator(".playback-controls")).to_be_in_viewport(ratio=0.99)
    await ann.is_accessible()

    await ann.button("Copy link").click()
    link = await page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}/#/replay/{room.code}/2"
    await expect(page).to_have_url(link)
    await page.reload()
    await expect(title).to_have_text("Move 2 of 4")
    await ann.button("Play").click()
    await expect(title).to_have_text("Move 4 of 4 · Yellow won")
    await expect(ann.button("Play")).to_be_visible()

    await ann.button("Record").click()
    await ann.button("Copy").click()
    await expect(page.locator("dialog [role=status]")).to_contain_text("Copied")
    async with page.expect_download() as download:
        await ann.follow("Download")
    saved = (await (await download.value).path()).read_text(encoding="utf-8")
    assert saved == await page.evaluate("navigator.clipboard.readText()")
    assert read_record(saved).moves == tuple(MOVES)


async def test_a_live_replay_follows_moves_and_takebacks_unless_one_is_looking_back(visit, connect):
    room = await played(connect, MOVES[:2])
    ann = await visit(f"/#/replay/{room.code}")
    title, listed = ann.page.locator(".caption h2"), ann.page.locator(".moves .notation")
    await expect(title).to_have_text("Move 2 of 2 · Live")
    await room.move("m5-l4")
    await expect(title).to_have_text("Move 3 of 3 · Live")
    await room.propose("takeback")
    await ann.sees(after(2))
    await room.move(MOVES[2])
    await ann.sees(after(3))
    await ann.button("Previous move").click()
    await room.move(MOVES[3])
    await expect(listed).to_have_text(MOVES)
    await expect(title).to_have_text("Move 2 of 4")
    await ann.sees(after(2))


async def test_a_record_opens_from_a_file_and_is_played_on_with_chosen_seats(visit, connect):
    ann = await visit(viewport=SMALL, color_scheme="dark")
    await ann.follow("Open a record")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": RECORD.encode("cp932")}
    await ann.page.set_input_files("[type=file]", file)
    await ann.page.locator(".moves button:has(abbr)").click()
    await expect(ann.page).to_have_url(re.compile("/#/record/3$"))
    await ann.page.reload()
    await expect(ann.page.locator(".caption p")).to_have_text(
        "さくら moved from m5 to l5. A CPU made this move for them."
    )
    await ann.button("Play on").click()
    await ann.page.check("#level-easy")
    await ann.is_accessible()
    await ann.button("Start from here").click()
    await ann.may_move()
    room = (await (await connect()).watch(ann.code)).state
    assert room.position == after(3).position
    assert [(seat.kind, seat.level) for seat in room.seats] == [("cpu", "easy"), ("person", None)]


async def test_a_cpu_in_a_record_is_named_in_the_language_in_use(visit, connect):
    room = await (await connect(name="CPU (old)")).create("diamond", ["me", "cpu:easy"])
    ann = await visit("/#/record", locale="ja")
    await ann.page.evaluate(DROP, (await room.export()).record)
    await expect(ann.page.locator(".replay-players li")).to_have_text(["CPU (old)", "CPU やさしい"])


async def test_a_wrong_or_huge_record_is_explained_and_the_largest_allowed_opens(visit):
    ann = await visit("/#/record", locale="ja", viewport=SMALL)
    field, problem = ann.page.locator("textarea"), ann.page.locator("#record-problem")
    for text, words in (
        ("", "中身が空です"),
        ("hello", "Hopstarの棋譜ではないようです"),
        ('[Hopstar "1"]\n[Game "nim357"]\n1. a9', "3行目の手「a9」"),
        (HEAD + "1. n2-l7\n2. g3-g4\n3. l7-j7", "6行目の手「l7-j7」\uff1aとびこす駒がないとき"),
    ):
        await field.fill(text)
        await ann.button("ひらく").click()
        await expect(problem).to_contain_text(words)
    selected = "(field) => field.value.slice(field.selectionStart, field.selectionEnd)"
    assert await field.evaluate(selected) == "3. l7-j7"
    await ann.is_accessible()

    largest = RECORD + " " * (48_000 - len(RECORD.encode()))
    await ann.page.evaluate(DROP, largest + " ")
    await expect(problem).to_contain_text("48 KBまで")
    await ann.page.evaluate(DROP, largest)
    await expect(ann.page.locator(".moves .notation")).to_have_text(MOVES)


async def test_a_game_with_fixed_sides_is_replayed_and_played_on_under_their_names(visit, connect):
    room = await (await connect()).create("frontier", ["me", "me"])
    for move in ("e2e4", "e7e5", "g1f3"):
        await room.move(move)
    ann = await visit(f"/#/replay/{room.code}/1")
    await expect(ann.page.locator(".replay-players li")).to_have_text(["White", "Black"])
    await ann.button("Play on").click()
    await ann.page.get_by_role("group", name="White").get_by_label("A friend").check()
    await ann.button("Start from here").click()
    await ann.page.locator(".table").wait_for()
    sequel = (await (await connect()).watch(ann.code)).state
    assert sequel.position == new_game("frontier").play("e2e4").position
    assert [seat.kind for seat in sequel.seats] == ["open", "person"]


async def test_playing_on_keeps_the_moves_and_who_played_which_side_at_what_level(visit, connect):
    seats = ["cpu:strong", "me", "cpu:easy"]
    ann = await visit(viewport=SMALL)
    code = await ann.create(*seats, options={"first": 1}, cpu_pace_ms=60_000)
    room = await (await connect(token=await ann.token())).join(code)
    await room.move(move := (await room.legal()).moves[0])
    await room.resign()

    async def play_on():
        await ann.button("To the last move").click()
        await ann.button("Play on").click()
        await ann.is_accessible()
        await ann.button("Start from here").click()
        await ann.page.locator(".table").wait_for()
        sequel = (await (await connect()).watch(ann.code)).state
        assert (sequel.start, sequel.moves[0]) == (room.state.start, move)
        assert [seat.level for seat in sequel.seats] == ["strong", None, "easy"]

    await ann.go("/#/record")
    await ann.page.evaluate(DROP, (await room.export()).record)
    await play_on()
    await ann.go(f"/#/replay/{code}")
    await play_on()


async def test_a_saved_record_has_the_players_own_day(visit, connect):
    room, dates = await played(connect, MOVES), []
    for zone in ("Etc/GMT+12", "Pacific/Kiritimati"):
        ann = await visit(f"/#/replay/{room.code}", timezone_id=zone)
        await ann.button("Record").click()
        dates.append(read_record(await ann.dialog.locator("textarea").input_value()).date)
    assert dates[0] < dates[1]
