"""The screens of clubs, on the smallest phones."""

import pytest

from tests.client.web.moderating import as_player
from tests.client.web.person import in_browser
from tests.client.web.test_clubs_cards import FROM_EXCEL
from tests.client.web.test_small_screens import DIALOG, LONG_NAME, Walk
from tests.server.archive.clubbing import add_cards, key_of

pytestmark = [in_browser, pytest.mark.parametrize("locale", ["en", "ja"])]

SUBMIT = ".club-form .primary"
TABS = ".club-tabs a"


async def test_an_organisers_screens(visit, classroom, locale):
    hana, ken = await classroom.pupil("はな"), await classroom.pupil(LONG_NAME)
    room = (await hana.ok("create", game="diamond", seats=["me", "open"]))["room"]
    await ken.ok("join", room=room)
    await classroom.configure(joining="approval")
    walk = Walk(await visit(before=as_player(classroom.teacher), locale=locale))
    page, club = walk.page, f"/#/club/{classroom.club}"
    await walk.go(club)
    await page.locator(".club-boards [data-piece]").first.wait_for()
    await walk.finds("club", TABS, ".club .large")
    await walk.go(f"{club}/add")
    await walk.finds("add", TABS, "#club-list")
    await page.fill("#club-list", FROM_EXCEL)
    await walk.finds("names", ".pinned", scrolled_to=".club-names")
    await page.click(".pinned")
    await page.locator(".club-sheet").wait_for()
    await walk.finds("cards", ".club .large")
    await walk.go(f"{club}/members")
    await walk.finds("members", TABS, ".club .row .button")
    await walk.opens("member", f"#edit-{ken.player}", ".club-choices .button:first-child")
    await page.click(f"#edit-{ken.player}")
    await walk.opens("rename", ".club-choices .button:first-child", SUBMIT)
    await page.click(f"#edit-{ken.player}")
    await walk.opens("erase", ".club-choices .grave", "dialog .row .button")
    await walk.go(f"{club}/settings")
    await walk.finds("settings", TABS, ".choice:has([name=club-chat])")
    await walk.go("/#/clubs")
    await walk.finds("clubs", ".club-list .button")
    await walk.go(f"/#/card/{'A' * 16}")
    await walk.finds("somebody's device", ".clubs .large")
    await walk.go("/#/devices")
    await walk.opens("delete me", ".erase", "dialog .row .button")
    assert not walk.faults


async def test_the_ways_in_and_a_childs_page(visit, classroom, locale):
    [card] = await add_cards(classroom.teacher, classroom.club, "はな")
    ken = await classroom.pupil(LONG_NAME)
    await classroom.configure(joining="approval")
    walk = Walk(await visit("/#/clubs", locale=locale))
    await walk.finds("make", SUBMIT)
    await walk.go(f"/#/join/{await key_of(classroom.teacher, classroom.club)}")
    await walk.page.locator("#club-title").wait_for(state="detached")
    await walk.finds("join", SUBMIT)
    await walk.page.fill("#club-name", "Aide")
    await walk.page.click(SUBMIT)
    await walk.finds("applied", ".clubs [role=status] + .button")
    await walk.go("/#/card")
    await walk.finds("card", "#card-code", SUBMIT)
    await walk.page.fill("#card-code", card["code"])
    await walk.page.click(SUBMIT)
    await walk.finds("club", ".club-here .button:first-child")
    await walk.page.click(f"#member-{ken.player}")
    await walk.finds("member", DIALOG, "dialog .primary")
    await walk.page.keyboard.press("Escape")
    await ken.ok("create", game="diamond", seats=["me", f"player:{card['player']}"])
    await walk.finds("challenged", ".club-challenges .button")
    assert not walk.faults
