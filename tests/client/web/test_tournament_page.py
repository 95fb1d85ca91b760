"""Making a tournament, entering it, and running it from its page."""

import codecs
import re

from playwright.async_api import expect

from tests.client.web.person import in_browser
from tests.client.web.tournaments import is_seated, sentence
from tests.server.archive.clubbing import add_cards, new_club

pytestmark = in_browser


def names(person):
    return person.page.locator(".tournament .tournament-ranks bdi")


def points(person):
    return person.page.locator(".tournament .tournament-ranks td.total")


async def confirm(person, opener, yes):
    await person.button(opener).click()
    await person.dialog.get_by_role("button", name=yes, exact=True).click()


async def made(hall, teacher):
    await teacher.button("Make the tournament").click()
    await teacher.page.wait_for_url("**/#/tournament/*")
    wire = await hall.wire(token=await teacher.token())
    return await wire.ok("tournament", tournament=teacher.page.url.rpartition("/")[2])


async def test_one_tap_makes_a_tournament_that_fits_a_lesson(hall, visit):
    teacher = await visit("/#/new-tournament")
    await expect(teacher.page.locator(".plan-summary")).to_contain_text("3 rounds, about 30 min")
    await teacher.is_accessible()
    view = await made(hall, teacher)
    terms = view["terms"]
    assert (terms["system"], view["rounds"], terms["options"]["board"]) == ("swiss", 3, "small")
    await expect(teacher.page.locator(".invitation input")).to_have_value(
        re.compile(f"#/tournament/{view['tournament']}$")
    )
    await expect(teacher.page.locator(".invitation .qr path")).to_be_visible()
    await teacher.button("Start the tournament").click()
    await expect(teacher.toasts).to_have_text("There aren't enough players here yet.")


async def test_the_unfolded_choices_outlast_a_reload_and_are_what_is_made(hall, visit):
    teacher = await visit("/#/new-tournament")
    await teacher.page.get_by_label("Title").fill("<b>Cup</b>")
    await teacher.page.click("summary")
    for choice in ("size-3", "system-arena", "minutes-20", "odd-bye", "clock-total5", "chat-off"):
        await teacher.page.check(f"#{choice}")
    await teacher.is_accessible()
    await teacher.page.reload()
    await expect(teacher.page.locator(".plan-summary")).to_contain_text("20 minutes")
    terms = (await made(hall, teacher))["terms"]
    chosen = [terms[name] for name in ("table_size", "system", "duration_ms", "odd", "chat")]
    assert chosen == [3, "arena", 1_200_000, "bye", "off"]
    assert terms["clock"]["total_ms"] == 300_000
    await expect(teacher.page.locator("h1")).to_have_text("<b>Cup</b>")


async def test_it_can_be_rated_and_a_cpus_rank_is_dropped_with_its_game(hall, visit):
    teacher = await visit("/#/new-tournament")
    await teacher.page.click("summary")
    await teacher.button("Stronger").click()
    await teacher.page.check("#game-scorpion")
    await expect(teacher.page.locator(".plan-summary")).to_contain_text("Scorpion")
    await teacher.page.check("#rated-true")
    await expect(teacher.page.locator(".plan")).to_contain_text("Whoever runs out of time loses.")
    terms = (await made(hall, teacher))["terms"]
    assert [terms[name] for name in ("game", "rated", "cpu_level")] == ["scorpion", True, "easy"]
    await expect(teacher.page.locator(".tournament > header")).to_contain_text("Rated")


async def test_a_clubs_members_are_in_it_and_nobody_else_may_look(hall, visit):
    hall.organiser = await hall.wire(name="Teacher")
    club = await new_club(hall.organiser)
    await add_cards(hall.organiser, club, "あおい", "はると")
    teacher = await hall.teacher(f"/#/new-tournament/{club}")
    hall.code = (await made(hall, teacher))["tournament"]
    await expect(names(teacher)).to_have_count(2)
    await expect(sentence(teacher)).to_have_text("Players here: 0 of 2")
    await teacher.button("Start the tournament").click()
    await expect(teacher.dialog).to_contain_text("Not here: あおい and はると.")
    stranger = await visit(hall.page)
    await expect(stranger.page.locator("h1")).to_contain_text("members only")
    await stranger.go("/#/tournament/nonsense")
    await expect(stranger.page.locator("h1")).to_contain_text("no such tournament")


async def test_a_player_joins_leaves_and_comes_late(hall):
    await hall.open("Ben", "Ben")
    ann = await hall.pupil("Ann")
    await expect(sentence(ann)).to_contain_text("You're in!")
    await expect(ann.page.locator("[aria-current] bdi")).to_have_text("Ann")
    assert sorted(await names(ann).all_text_contents()) == ["Ann", "Ben (1)", "Ben (2)"]
    await confirm(ann, "Leave the tournament", "Leave the tournament")
    await expect(names(ann)).to_have_count(2)

    tables = await hall.start()
    await expect(sentence(ann)).to_have_text("It has begun, but you can still join.")
    await ann.button("Join").click()
    await expect(sentence(ann)).to_have_text("You'll play from the next round.")
    await hall.ask("tournament_pause")
    await expect(sentence(ann)).to_contain_text("Paused.")
    await hall.ask("tournament_pause", paused=False)
    await hall.resign(*tables)
    await expect(sentence(ann)).to_have_text("The organiser will start the next round.")
    await hall.start(2)
    await is_seated(ann)


async def test_a_bye_is_explained_and_the_next_round_counts_down(hall):
    await hall.open("Ann", "Ben", "Cy", odd="bye", auto_rounds=True)
    tables = await hall.start()
    [resting] = (await hall.view())["byes"]
    person = await hall.visit(token=hall.players[resting].token)
    await expect(sentence(person)).to_have_text("You sit this round out, and get 2 points.")
    await hall.resign(*tables)
    await expect(sentence(person)).to_have_text(re.compile(r"Round 2 starts in \d s\."))


async def test_all_play_all_at_three_states_its_points_and_fills_the_table_with_a_cpu(hall):
    await hall.open("Ben", game="diamond", system="round_robin", table_size=3, rounds=None)
    ann = await hall.pupil("Ann")
    await ann.page.get_by_text("How points are counted").click()
    scoring = ann.page.locator(".tournament-fold")
    await expect(scoring).to_contain_text("1st is worth 4 points, 2nd 2 and 3rd 0.")
    await expect(scoring.locator("ol strong")).to_have_text(["Head to head", "Beaten", "Wins"])
    await hall.start()
    await is_seated(ann)
    await ann.page.click(".tournament-way")
    await expect(sentence(ann)).to_contain_text(re.compile("against (Ben and CPU|CPU and Ben)"))


async def test_an_organiser_runs_it_from_the_start_to_the_podium(hall):
    await hall.open("Ann", "Ben", "Cy", "Di", title="冬の大会")
    teacher = await hall.teacher()
    await expect(sentence(teacher)).to_have_text("Players here: 4 of 4")
    await teacher.button("Start the tournament").click()
    first, _ = await hall.seat()
    await expect(teacher.page.locator("td.rank")).to_have_text(["–"] * 4)
    await expect(teacher.button("End the game at table 1")).to_be_in_viewport()

    await teacher.button("Announce").click()
    await teacher.dialog.get_by_role("textbox").fill("Five more minutes")
    await teacher.button("Send").click()
    await expect(teacher.page.locator(".tournament-announcement")).to_contain_text("Five more")
    await teacher.button("Pause").click()
    await hall.view(lambda view: view["paused"])
    await teacher.button("Carry on").click()

    results = teacher.page.locator(".tournament-seat small")
    await confirm(teacher, "End the game at table 1", "Cancel")
    assert not any(table["places"] for table in (await hall.view())["tables"])
    await confirm(teacher, "End the game at table 1", "End the game")
    await expect(results).to_have_text(["Draw", "Draw", "", ""])
    await confirm(teacher, "Finish the round", "Finish the round")
    await expect(points(teacher)).to_have_text(["1"] * 4)

    await teacher.button("Start the next round").click()
    await hall.seat(2)
    await teacher.button("Previous round").click()
    await expect(results).to_have_text(["Draw"] * 4)
    await teacher.button("Correct table 1").click()
    await teacher.page.check("#place-1-2")
    await teacher.button("Save the result").click()
    await expect(results).to_have_text(["Won", "Lost", "Draw", "Draw"])
    await teacher.is_accessible()

    await confirm(teacher, "End tournament", "End the tournament")
    view = await hall.view(lambda view: view["status"] == "ended")
    assert view["standings"][0]["player"] == first["players"][0]
    winner = teacher.page.locator(".tournament-podium [data-rank='1'] bdi")
    await expect(winner).to_have_text(view["standings"][0]["name"])
    await expect(teacher.page.locator(".tournament-announcement")).to_be_hidden()

    async with teacher.page.expect_download() as saving:
        await teacher.button("Download CSV").click()
    saved = (await (await saving.value).path()).read_bytes()
    assert saved.startswith(codecs.BOM_UTF8)
    assert saved.decode() == (await hall.ask("tournament_export"))["csv"]


async def test_an_organiser_removes_somebody_and_lets_them_back(hall):
    await hall.open("Ben", "Cy", "Di")
    ann, teacher = await hall.pupil("Ann"), await hall.teacher()
    tables = await hall.start()
    await is_seated(ann)
    await hall.resign(*tables)
    await ann.page.click(".result .primary")
    await confirm(teacher, "Remove Ann", "Remove")
    await ann.button("Join").click()
    await expect(ann.toasts).to_have_text("The organiser has taken you out of this tournament.")
    await teacher.button("Let Ann back in").click()
    await expect(sentence(ann)).to_have_text("The organiser will start the next round.")


async def test_level_players_share_a_step_and_it_prints_on_one_sheet(hall):
    await hall.open("Ann", "Ben", "Cy", "Di", rounds=1)
    await hall.resign(*await hall.start())
    person = await hall.visit(color_scheme="dark")
    steps = person.page.locator(".tournament-podium li")
    await expect(steps.locator("strong")).to_have_text(["1st", "3rd"])
    await expect(steps.first.locator("bdi")).to_have_count(2)

    await person.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    await person.page.emulate_media(media="print")
    await expect(person.page.locator("tbody tr >> visible=true")).to_have_count(4)
    await expect(person.page.locator("button >> visible=true")).to_have_count(0)
    await expect(person.page.locator(".tournament-sheet h1")).to_have_css("color", "rgb(0, 0, 0)")
    paper = await person.page.pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[0 0 (\d+)[.\d]* (\d+)", paper) == [(b"594", b"841")]


async def test_a_large_field_is_cut_short_and_can_be_searched(hall):
    await hall.open(*(f"Pupil {number}" for number in range(44)), "サクラ")
    ann = await hall.pupil("Ann")
    await expect(names(ann)).to_have_count(21)
    await expect(names(ann).last).to_have_text("Ann")
    await ann.page.get_by_role("searchbox").fill("さく")
    await expect(names(ann)).to_have_text(["サクラ"])
    await ann.page.get_by_role("searchbox").clear()
    await ann.button("Show all 46").click()
    await expect(names(ann)).to_have_count(46)


async def test_a_result_that_comes_in_during_a_press_does_not_take_the_click(hall):
    await hall.open("Ann", "Ben", "Cy", "Di")
    _, second = await hall.start()
    teacher = await hall.teacher()
    await teacher.button("End the game at table 1").hover()
    await teacher.page.mouse.down()
    await hall.resign(second)
    await expect(points(teacher).first).to_have_text("2")
    # The page may have grown above the button.
    await teacher.button("End the game at table 1").hover()
    await teacher.page.mouse.up()
    await expect(teacher.dialog).to_be_visible()
    results = teacher.page.locator(".tournament-seat small")
    await expect(results).to_have_text(["", "", "Won", "Lost"])
