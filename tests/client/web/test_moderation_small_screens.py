"""The host's dialogs, and the tables of clubs and tournaments, on the smallest phones."""

import pytest

from tests.client.web.moderating import as_player
from tests.client.web.person import in_browser
from tests.client.web.test_small_screens import ACTIONS, DIALOG, LONG_NAME, Walk

pytestmark = [in_browser, pytest.mark.parametrize("locale", ["en", "ja"])]

MENU = ".action[data-icon=menu]"


async def test_the_hosts_dialogs(visit, connect, locale):
    ann = await visit(locale=locale)
    walk, page = Walk(ann), ann.page
    code = await ann.create("me", "open", "open", hints=True)
    ben = await (await connect(name=LONG_NAME)).join(code)
    await (await connect(name="Cat")).join(code)
    await (await connect()).watch(code)
    await ben.say("Hello")
    await walk.chooses("people", "eye", "dialog .person-row:first-of-type button")
    await page.click(".seat:nth-child(2) .seat-edit")
    await walk.finds("about", DIALOG, "dialog .button")
    await page.click("dialog .button >> nth=0")
    await walk.finds("remove", "dialog .lock-too", "dialog .button")
    await page.click("dialog .danger")
    await walk.finds("locked", ".audience.locked", ACTIONS)
    await walk.chooses("settings", "sliders", "dialog fieldset:first-child .choice")
    await walk.opens("chat", ".action[data-icon=chat]", "dialog .button")
    stranger = Walk(await visit(f"/r/{code}", locale=locale))
    await stranger.finds("locked out", ".error-page .button")
    assert not walk.faults + stranger.faults


async def test_a_clubs_table(visit, classroom, locale):
    hana, ken = await classroom.pupil("はな"), await classroom.pupil("けん")
    teacher = classroom.teacher
    walk = Walk(await visit(before=as_player(hana), locale=locale))
    await walk.finds("home", ".home-own", ".home-quick > *")
    await walk.go(f"/#/new/club/{classroom.club}/{ken.player}")
    await walk.finds("set-up", ".setup-preview .primary")
    code = await walk.person.create("me", "open", "cpu:easy", clock={"total_ms": 600_000})
    await walk.finds("waiting", ".table-top .button", ".club-way")
    await ken.ok("join", room=code)
    await walk.person.may_move()
    await walk.finds("playing", ".club-way", ACTIONS)
    await teacher.ok("watch", room=code)
    await teacher.ok("say", room=code, text="あと5分で終わります。つづきは明日にしましょう。")
    await walk.finds("banner", ".banner .button", ACTIONS)
    await walk.opens("banner in the menu", MENU, ".banner .button")

    organiser = Walk(await visit(f"/r/{code}", before=as_player(teacher), locale=locale))
    await organiser.opens("organiser's menu", MENU, ".menu > div > *")
    await organiser.chooses("adjudicate", "bell", "dialog .button")
    assert not walk.faults + organiser.faults


async def test_a_tournaments_table(visit, classroom, locale):
    wires = [await classroom.pupil(name) for name in ("はな", "けん", LONG_NAME)]
    code = await classroom.start_tournament(wires)
    walk = Walk(await visit(f"/r/{code}", before=as_player(wires[0]), locale=locale))
    await walk.finds("countdown", ".countdown")
    for wire in wires[1:]:
        await wire.ok("join", room=code)
    await walk.page.locator(".countdown").wait_for(state="detached")
    await classroom.direct("tournament_pause")
    await walk.finds("paused", ".pause", ACTIONS)
    await classroom.direct("tournament_end")
    await walk.finds("adjudicated", ".result :is(a, button)")
    assert not walk.faults
