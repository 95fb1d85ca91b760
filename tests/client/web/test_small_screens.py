"""On the smallest phones, each screen's and prompt's main actions can be reached at once.

Each state is reached once, and then measured at every size.
"""

import pytest_asyncio

from tests.client.web.boards import Board, dragonchess
from tests.client.web.person import LAN_HOST, in_browser, script
from tests.client.web.players import archived, beat

pytestmark = in_browser

SIZES = (320, 568), (360, 640), (844, 340)
COMPILING_MS = 180_000
LONG_NAME = "Wolfgang Amadeus Mozart"
ACTIONS = "button.action"
PROMPT = ".prompt .button"
DIALOG = "dialog .dialog-head button"

FAULTS = """async ([selectors, anchor]) => {
    await new Promise(requestAnimationFrame);
    if (anchor) document.querySelector(anchor).scrollIntoView();
    else scrollTo(0, 0);
    const faultOf = (action) => {
        const { left, right, top, bottom, height } = action.getBoundingClientRect();
        const past = Math.max(-left, -top, right - innerWidth, bottom - innerHeight);
        if (past > 0.5) return `is ${Math.round(past)} px off the screen`;
        if (height < 43.5) return `is ${Math.round(height)} px tall`;
        if (action.scrollWidth > action.clientWidth + 1) return "is narrower than its words";
        const isCovered = [top + 2, top + height / 2, bottom - 2].some(
            (y) => !action.contains(document.elementFromPoint((left + right) / 2, y)),
        );
        return isCovered && "is covered";
    };
    const faults = selectors.flatMap((selector) => {
        const shown = [...document.querySelectorAll(selector)].filter((one) => one.offsetHeight);
        const [faulty] = shown.filter(faultOf);
        if (!shown.length) return [`${selector} is missing`];
        return faulty ? [`${selector} "${faulty.textContent}" ${faultOf(faulty)}`] : [];
    });
    const isTooWide = document.documentElement.scrollWidth > innerWidth;
    return isTooWide ? [...faults, "the page is too wide"] : faults;
}"""


class Walk:
    """A person, and all that they could not reach."""

    def __init__(self, person):
        self.person = person
        self.page = person.page
        self.faults = []

    async def finds(self, state, *selectors, scrolled_to=None):
        for selector in selectors:
            await self.page.locator(f"{selector} >> visible=true").first.wait_for()
        for width, height in SIZES:
            await self.page.set_viewport_size({"width": width, "height": height})
            faults = await self.page.evaluate(FAULTS, [selectors, scrolled_to])
            self.faults += [f"{state} at {width}x{height}: {fault}" for fault in faults]
        await self.page.set_viewport_size({"width": 390, "height": 844})

    async def opens(self, state, opener, *selectors):
        """Check a dialog, and close it."""
        await self.page.click(opener)
        await self.finds(state, DIALOG, *selectors)
        await self.page.keyboard.press("Escape")

    async def chooses(self, state, icon, *selectors):
        await self.page.click(".action[data-icon=menu]")
        await self.opens(state, f".menu [data-icon={icon}]", *selectors)

    async def go(self, address):
        await self.page.evaluate(
            "async (to) => (await import('/base/navigation.js')).navigate(to)", address
        )


@pytest_asyncio.fixture(loop_scope="session", params=["en", "ja"])
async def walk(request, visit, server):
    # As on a phone: the link can be shared, and is not one for this computer alone.
    address = server.url.replace("127.0.0.1", LAN_HOST)
    can_share = script("navigator.share = async () => {}")
    return Walk(await visit(at=address, before=can_share, locale=request.param))


async def test_the_screens_before_a_game(walk, connect):
    await walk.finds("home", ".home-quick > *", ".home-ways [href$=friends]", "header > *")
    await walk.opens("settings", "header button:last-child", "dialog .choice", "dialog .primary")
    await walk.opens("report", "footer button")
    listed = await (await connect(name=LONG_NAME)).create("nim357", ["me", "open"], public=True)
    for address, *selectors in (
        ("new/diamond/friends", ".setup-preview .primary", ".setup-game .button"),
        ("new/scorpion/cpu", ".setup-preview .primary", ".setup-game .button"),
        ("games", ".picker li:first-child", ".picker li:first-child .picker-help"),
        ("lobby", ".lobby .row .button", ".listing:first-child .button"),
        ("match", ".match .primary"),
        ("record", ".drop-zone", ".record-form .primary"),
        ("help", ".help nav button"),
    ):
        await walk.go(f"/#/{address}")
        await walk.finds(address.replace("/", " "), *selectors)
    await walk.page.locator(".lesson").scroll_into_view_if_needed()
    await walk.person.may_move()
    await walk.person.tap("g4", "f5")
    await walk.finds("lesson", ".lesson-task", ".lesson-board", PROMPT, scrolled_to=".lesson")
    await walk.go("/r/BBBBBBBBBB")
    await walk.finds("no such room", ".error-page .button")

    await walk.go(f"/r/{listed.code}")
    await walk.finds("invited", PROMPT, ACTIONS)
    await listed.start()
    await listed.resign()
    await walk.go("/#/match")
    await walk.page.check("#players-6")
    await walk.page.click(".match .primary")
    await walk.finds("search", ".table-top .button")
    await walk.page.click(".table-top .button")
    await walk.page.locator(".home").wait_for()
    assert not walk.faults, "\n".join(walk.faults)


async def test_a_table_of_six_from_the_invitation_to_the_rematch(walk, connect):
    ann, page = walk.person, walk.page
    fields = {"options": {"preset": "chinese"}, "clock": {"total_ms": 600_000}, "hints": True}
    code = await ann.create("me", *["open"] * 5, **fields)
    await walk.finds("invitation", ".table-top .button")
    await walk.chooses("seats", "friends", "dialog .seat-row:first-child .choice")
    rooms = [await (await connect(name=LONG_NAME)).join(code) for _ in range(5)]
    ben = rooms[0]
    await ann.may_move()
    await page.click(".action[data-icon=bulb]")
    await walk.finds("hint", PROMPT, ACTIONS, ".table-board")
    await page.click(".prompt .primary >> visible=true")
    await ben.wait_for(lambda: ben.my_turn)
    await walk.opens("menu", ".action[data-icon=menu]", ".menu > div > *")
    await walk.opens("rules", ".action[data-icon=book]", "dialog .button")
    await walk.opens("chat", ".action[data-icon=chat]", "dialog .button")
    await walk.chooses("share", "share", "dialog .button")
    await walk.chooses("handover", "device", "dialog .button")
    await walk.chooses("room settings", "sliders", "dialog fieldset:first-child .choice")
    await walk.chooses("resign", "flag", "dialog .button")

    await ben.move((await ben.legal()).moves[0])
    await page.click(".action[data-icon=chat]")
    await ben.propose("takeback")
    await walk.finds("offer in the chat", ".question .button", ".chat-field .button")
    await page.keyboard.press("Escape")
    await walk.finds("offer", ".question .button")
    await walk.go(f"/#/replay/{code}")
    await walk.finds("live replay", ".reminder a", ".playback-controls .button", ".tool")
    await page.click(".reminder a")

    await page.locator(".question p").wait_for()
    for room in rooms:
        await room.resign()
    await walk.finds("result", ".result :is(a, button)", ACTIONS)
    await page.click(".result [href*=replay]")
    await walk.finds("replay", ".playback-controls .button", ".tool")
    await walk.opens("play on", ".tool:first-child", "dialog .primary")
    await walk.opens("export", ".tool:nth-child(4)", "dialog .button")
    await page.click(".tool[href*=review]")
    await page.locator(".lead").wait_for(timeout=COMPILING_MS)
    await walk.finds("review", ".highlights > *", ".corners .button")
    await walk.opens("the review's marks", ".corners .square", DIALOG)
    await ben.rematch()
    await walk.finds("rematch in the review", ".reminder a", ".corners .button")
    await page.click(".reminder a")
    await walk.finds("rematch", ".result :is(a, button)", ".rematch .button")
    await walk.opens("rematch in the chat", ".action[data-icon=chat]", ".rematch .button")
    await page.click(".rematch .primary")
    await walk.finds("waiting for the rematch", ".table-top .button")
    assert not walk.faults, "\n".join(walk.faults)


async def test_the_screens_of_a_player_who_is_remembered(walk, connect):
    ann, page = walk.person, walk.page
    me, ben = await connect(token=await ann.token()), await connect(name=LONG_NAME)
    await beat(me, ben)
    await archived(me, 1)
    invitation = await ben.create("diamond", ["me", f"player:{me.player}"], pace="slow")
    await walk.go(f"/r/{invitation.code}")
    await walk.finds("challenge", ".table-top .button")
    await walk.go("/")
    await walk.finds("my games", ".home-quick > *")
    await walk.finds("a row", ".continue li > *", scrolled_to=".continue")
    await walk.go("/#/history")
    await walk.finds("history", ".opponents button")
    await walk.opens("invite", ".opponents .button", "dialog .primary")
    await walk.go("/#/devices")
    await walk.opens("add a device", ".devices .primary")
    await walk.opens("recovery code", "#ways-back .button", "dialog .row .button")
    await walk.opens("delete me", ".erase", "dialog .row .button")
    await walk.go("/#/link")
    await walk.finds("code", ".code-form .primary")
    await page.fill("#link-code", "ABCD2345")
    await page.click(".code-form .primary")
    await walk.finds("whose device", ".link-option", scrolled_to=".link-option")
    assert not walk.faults, "\n".join(walk.faults)


async def test_the_prompts_of_each_game(walk):
    ann, page, board = walk.person, walk.page, Board(walk.person)
    await ann.create("me", "me", "me", clock={"total_ms": 600_000})
    await ann.may_move()
    await ann.tap("n1", "l6", "h5")
    await walk.finds("refused hole", ".prompt:has(.warning) .button", ACTIONS)
    await board.start("nim357")
    await board.tap("c1")
    await walk.finds("coins", PROMPT, ACTIONS)
    await board.start("frontier", "4k3/P7/8/8/8/8/8/4K3 w - -")
    await board.tap("a7", "a8")
    await walk.finds("promotion", ".chess-chooser button", ACTIONS)
    solo = "me", "cpu:easy"
    await board.start("dragonchess", dragonchess(K="2h1", R="1f5", k="2g8", m="2e5", u="2g5"), solo)
    await page.click(".action[data-icon=bulb]")
    await walk.finds("dragonchess hint", PROMPT, ACTIONS)
    assert not walk.faults, "\n".join(walk.faults)
