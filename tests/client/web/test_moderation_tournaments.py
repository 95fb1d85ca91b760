"""A tournament's table: the kept seat, the wait, a pause and forfeits."""

from playwright.async_api import expect

from tests.client.web.moderating import as_player, has_menu
from tests.client.web.person import in_browser
from tests.support.waiting import eventually

pytestmark = in_browser

STARTS_AT = "async (code) => (await import('/table/sitting.js')).sitAt(code).room.starts_at"


async def test_the_seat_is_taken_with_no_tap_and_a_pause_stops_everything(visit, classroom):
    wires = await classroom.pupil("はな"), await classroom.pupil("けん")
    hana = await visit(before=as_player(wires[0]))
    code = await classroom.start_tournament(wires, clock={"total_ms": 600_000})
    page, cover = hana.page, hana.page.locator(".pause")
    await expect(page.locator(".table-top h2")).to_have_text("Waiting for けん")
    await expect(page.locator(".seat", has_text="はな")).to_contain_text("You")
    await expect(page.locator(".table-top button, .prompt .primary:visible")).to_have_count(0)
    await has_menu(hana, "Rotate the board")

    planned = await page.evaluate(STARTS_AT, code)
    assert 0 < int(await page.locator(".countdown").inner_text()) <= 600
    await classroom.direct("tournament_pause")
    await expect(cover).to_be_visible()
    await expect(page.locator(".countdown")).to_have_count(0)
    await classroom.direct("tournament_pause", paused=False)

    async def waits_as_long_again():
        return (await page.evaluate(STARTS_AT, code) or 0) > planned

    await eventually(waits_as_long_again)
    await expect(page.locator(".countdown")).to_be_visible()

    ken = await visit(f"/r/{code}", before=as_player(wires[1]))
    await expect(page.locator(".table-top")).to_be_hidden()
    mover = hana if await hana.headline.inner_text() == "Your turn" else ken
    await mover.may_move()
    await expect(
        mover.page.locator("[data-icon=undo]:visible, [data-icon=bulb]:visible")
    ).to_have_count(0)
    await mover.tap("n1")
    await classroom.direct("tournament_pause")
    await expect(mover.headline).to_have_text("Paused")
    await expect(mover.page.locator(".diamond.offering, .clock[data-state=running]")).to_have_count(
        0
    )
    await mover.page.reload()
    await expect(mover.page.locator(".pause")).to_be_visible()
    await mover.is_accessible()
    await classroom.direct("tournament_pause", paused=False)
    await expect(cover).to_be_hidden()
    await mover.play("n1-l6")
    await expect(hana.piece("l6")).to_be_visible()

    await classroom.direct("tournament_announce", text="Two more minutes")
    await expect(page.locator(".banner")).to_contain_text("Two more minutes")
    await classroom.direct("tournament_end")
    await expect(hana.result).to_contain_text("The organiser ended the game as it stood.")
    await expect(
        hana.result.get_by_text("Rematch").or_(page.get_by_text("New game"))
    ).to_be_hidden()


async def test_a_no_show_forfeits(visit, classroom):
    wires = await classroom.pupil("はな"), await classroom.pupil("けん")
    hana = await visit(before=as_player(wires[0]))
    code = await classroom.start_tournament(wires)
    await hana.page.locator(".countdown").wait_for()
    await expect(hana.page.locator(".seat", has_text="はな")).to_contain_text("You")
    await classroom.direct("tournament_finish_round", round=1)
    await expect(hana.result).to_contain_text("You win!けん forfeited.")

    ken = await visit(f"/r/{code}", before=as_player(wires[1]))
    await expect(ken.result).to_contain_text("You forfeited this game.")
    await hana.go("/#/history")
    await expect(hana.page.locator(".summary-state")).to_have_text("Won by forfeit")


async def test_the_second_of_two_no_shows_is_given_no_place(visit, classroom):
    wires = [await classroom.pupil(name) for name in ("はな", "けん", "そら")]
    code = await classroom.start_tournament(wires)
    await wires[0].ok("join", room=code)
    await classroom.direct("tournament_finish_round", round=1)
    places = (await wires[0].until("ended"))["places"]
    second = (await wires[0].until("snapshot"))["seats"][places.index(2)]["player"]
    (wire,) = (one for one in wires if one.player == second)
    absent = await visit(f"/r/{code}", before=as_player(wire))
    await expect(absent.result).to_contain_text("はな wins!You forfeited this game.")
    await expect(absent.result.locator("li strong")).to_have_text(["1st", "Forfeit", "Forfeit"])


async def test_an_organiser_removes_one_of_three_and_the_others_are_told(visit, classroom):
    wires = [await classroom.pupil(name) for name in ("はな", "けん", "そら")]
    code = await classroom.start_tournament(wires)
    for wire in wires[1:]:
        await wire.ok("join", room=code)
    hana = await visit(f"/r/{code}", before=as_player(wires[0]))
    teacher = await visit(before=as_player(classroom.teacher))
    await expect(teacher.page.locator(".home-own")).to_have_count(1)
    await teacher.go(f"/r/{code}")
    await has_menu(
        teacher, "Rotate the board", "Room settings", "Who is here", "End the game as it stands"
    )
    await teacher.choose("Room settings")
    await expect(teacher.dialog.locator("legend")).to_have_text(["Chat"])
    await teacher.button("Close").click()
    await teacher.button("Block or report けん").click()
    await teacher.button("Remove").click()
    await expect(teacher.dialog).to_contain_text("They forfeit this game")
    await teacher.dialog.locator(".danger").click()
    await expect(hana.toasts).to_contain_text("けん forfeited.")
    await expect(hana.page.locator(".seat", has_text="けん")).to_contain_text("Forfeit")

    await hana.follow("Hopstar")
    await expect(hana.page.locator(".home-own").last).to_have_text("Cup")
