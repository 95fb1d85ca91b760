"""Somebody using the browser client."""

import json
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.async_api import Locator, Page, expect

from tests.support.paths import ROOT
from tests.support.waiting import eventually

WEB = Path(str(files("hopstar_client") / "web"))
LAN_HOST = "living-room.test"

in_browser = pytest.mark.asyncio(loop_scope="session")
"""Every browser test runs in the event loop that Chromium was started in."""

RECORD_HOPS = """
    window.hops = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        const [x, y] = frames.at(-1).transform.match(/-?[\\d.]+/g);
        hops.push(document.querySelector(`[data-hole][cx="${x}"][cy="${y}"]`).dataset.hole);
        return animate.call(this, frames, options);
    };
"""
"""A script that lists in `hops` the hole at which each animation of a piece ends."""

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FINDINGS = """axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
    violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)))"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def script(source: str):
    """For `visit(before=)`: run this in each page before the client starts."""
    return lambda context: context.add_init_script(source)


class Person:
    def __init__(self, page: Page, touch: bool = False) -> None:
        self.page = page
        self._press = page.touchscreen.tap if touch else page.mouse.click
        self.errors: list[str] = []
        self.expects_outage = False
        self.headline = page.locator(".table-status h2")
        self.prompt = page.locator(".prompt p")
        self.banner = page.locator("#connection")
        self.toasts = page.locator("#toasts")
        self.seats = page.locator(".seat")
        self.result = page.locator(".result")
        self.question = page.locator(".question p")
        self.dialog = page.get_by_role("dialog")

    def note_console(self, message) -> None:
        # Chromium itself reports each refused socket, and no page can prevent that.
        is_outage = self.expects_outage and message.text.startswith("WebSocket connection to")
        if message.type == "error" and not is_outage:
            self.errors.append(message.text)

    async def go(self, path: str) -> None:
        await self.page.goto(path)
        await self.page.locator("main h1:not(.loading)").wait_for(state="attached")

    @property
    def code(self) -> str:
        return self.page.url.rpartition("/r/")[2]

    async def token(self) -> str:
        return json.loads(await self.page.evaluate("localStorage['hopstar.v1.token']"))

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    async def choose(self, item: str) -> None:
        """Pick something from the table's menu."""
        await self.page.locator(".action[data-icon=menu]").click()
        await self.page.locator(".menu").get_by_text(item, exact=True).click()

    async def is_accessible(self) -> None:
        """Assert that axe-core finds nothing serious, and that nothing is wider than the screen."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        findings, overflow = await self.page.evaluate(FINDINGS), await self.page.evaluate(OVERFLOW)
        assert not findings, findings
        assert overflow == 0, f"{overflow} px too wide"

    async def follow(self, name: str) -> None:
        await self.page.get_by_role("link", name=name).first.click()

    async def create(self, *seats: str, **fields) -> str:
        """Open a table that the set-up does not offer, such as one from a position."""
        await self.page.evaluate(
            """async (fields) => {
                const { connection } = await import("/net/session.js");
                const { navigate } = await import("/base/navigation.js");
                const { room } = await connection.request("create", fields);
                document.querySelector("main").replaceChildren();
                navigate(`/r/${room}`);
            }""",
            {"game": "diamond", "seats": seats, "cpu_pace_ms": 0, **fields},
        )
        await self.page.locator(".table").wait_for()
        return self.code

    async def rename(self, name: str) -> None:
        await self.button("Settings").click()
        await self.page.get_by_role("dialog").get_by_role("textbox").fill(name)
        await self.button("Done").click()

    async def point(self, hole: str, right: float = 0, down: float = 0) -> tuple[float, float]:
        """Where a hole is on the screen, moved by so many times the distance between holes."""
        return await self.page.evaluate(
            """([hole, right, down]) => {
                const mark = document.querySelector(`[role=application] [data-hole=${hole}]`);
                const [x, y] = [mark.cx.baseVal.value, mark.cy.baseVal.value];
                const point = new DOMPoint(x + 100 * right, y + 100 * down);
                const shown = point.matrixTransform(mark.getScreenCTM());
                return [shown.x, shown.y];
            }""",
            [hole, right, down],
        )

    async def tap(self, *holes: str, right: float = 0, down: float = 0) -> None:
        for hole in holes:
            await self._press(*await self.point(hole, right, down))

    async def may_move(self) -> None:
        await self.page.locator(".diamond.offering").wait_for(state="attached")

    async def play(self, move: str) -> None:
        """Choose the piece, choose where it ends, and confirm."""
        holes = move.replace("~", "-").split("-")
        await self.may_move()
        start, end = await self.point(holes[0]), await self.point(holes[-1])
        for point in (start, end, end):
            await self._press(*point)

    def piece(self, hole: str) -> Locator:
        return self.page.locator(f"[role=application] [data-piece={hole}]")

    async def sees(self, state) -> None:
        """Wait until the board has just the pieces of this engine state."""
        names = state.rules.board.names
        wanted = {
            name: "abcdef".index(state.cells[hole].lower())
            for hole, name in names.items()
            if state.cells[hole] != "."
        }

        async def matches():
            return wanted == await self.page.locator("[data-piece]").evaluate_all(
                "all => Object.fromEntries(all.map(({dataset: d}) => [d.piece, Number(d.seat)]))"
            )

        await eventually(matches)

    async def sees_landings(self, count: int) -> None:
        numbers = self.page.locator(".diamond .landing text")
        await expect(numbers).to_have_text([str(number + 1) for number in range(count)])
