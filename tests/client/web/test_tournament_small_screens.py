"""A tournament's screens, held to the rules of `test_small_screens.py`."""

import pytest

from tests.client.web.person import in_browser
from tests.client.web.test_small_screens import LONG_NAME, Walk
from tests.client.web.tournaments import is_seated

pytestmark = in_browser


@pytest.mark.parametrize("locale", ["en", "ja"])
async def test_the_main_actions_are_in_reach_on_the_smallest_phones(hall, locale):
    await hall.open(LONG_NAME, "Ben", game="diamond", table_size=3, title="3年2組 冬の大会")
    teacher = Walk(await hall.teacher("/#/new-tournament", locale=locale))
    await teacher.finds("set-up", ".plan .primary")
    await teacher.go(hall.page)
    await teacher.finds("gathering", "#tool-start")
    pupil = Walk(await hall.visit(locale=locale))
    await pupil.finds("joining", ".tournament-next input", ".tournament-next button")
    await pupil.page.fill(".tournament-next input", "Ann")
    await pupil.page.click(".tournament-next button")
    await hall.view(lambda view: len(view["standings"]) == 3)

    await hall.start()
    await is_seated(pupil.person)
    await pupil.finds("table", ":is(.tournament-way, button.action)")
    await teacher.finds("running", "#tool-pause", "#tool-announce", "#tool-finish")
    await teacher.opens("announcing", "#tool-announce", "dialog input", "dialog .primary")
    await teacher.opens("finishing", "#tool-finish", "dialog .button")
    await hall.ask("tournament_finish_round", round=1)
    await pupil.finds("result", ".result .button")
    await teacher.finds("between rounds", "#tool-next")
    await teacher.opens("correcting", "[id^=organise-]", "dialog .primary")
    await teacher.opens("inviting", "#tool-invite", "dialog .invitation .button")
    await hall.ask("tournament_end")
    await teacher.finds("results", "#tool-print", "#tool-csv", scrolled_to=".tournament-desk")
    assert teacher.faults + pupil.faults == []
