"""The boards of 3-5-7 and the chess games, as somebody sees and touches them."""

from playwright.async_api import expect

from tests.client.web.person import Person
from tests.support.waiting import eventually

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}

CENTRE = """(square) => {
    const board = document.querySelector("[role=application]");
    const coin = board.querySelector(`[data-coin="${square}"] > g`);
    if (coin) return new DOMPoint(0, 40).matrixTransform(coin.getScreenCTM()).toJSON();
    const plate = board.querySelectorAll(".chess-plate")[square.length > 2 ? square[0] - 1 : 0];
    const labels = [...plate.querySelectorAll(".chess-coordinates text")];
    const middle = (name, axis) => {
        const at = labels.find((label) => label.textContent === name).getAttribute(axis);
        return Math.floor(at / 100) * 100 + 50;
    };
    const point = new DOMPoint(middle(square.at(-2), "x"), middle(square.at(-1), "y"));
    return point.matrixTransform(plate.getScreenCTM()).toJSON();
}"""
"""Finds a square by the letters and numbers along the board's edges, or a coin by its name."""


def dragonchess(turn: str = "g", **pieces: str) -> str:
    """A position, by where each letter's pieces stand."""
    at = {square: letter for letter, squares in pieces.items() for square in squares.split()}

    def row(level, rank):
        cells = "".join(at.get(f"{level}{file}{rank}", ".") for file in "abcdefghijkl")
        for gap in range(12, 0, -1):
            cells = cells.replace("." * gap, str(gap))
        return cells

    levels = ("/".join(row(level, rank) for rank in range(8, 0, -1)) for level in (1, 2, 3))
    return f"{' '.join(levels)} {turn}"


class Board:
    def __init__(self, person: Person, touch: bool = False) -> None:
        self.person = person
        self.page = person.page
        self.element = self.page.locator("[role=application]")
        self.large_level = self.element.locator("[data-level].large")
        self.announced = self.page.locator("#announcements")
        self.press = self.page.touchscreen.tap if touch else self.page.mouse.click

    async def start(self, game: str, position: str | None = None, seats=("me", "me")) -> None:
        await self.person.create(*seats, game=game, position=position)
        await self.may_move()

    async def may_move(self) -> None:
        await self.page.locator("[role=application].offering").wait_for()

    async def point(self, square: str) -> tuple[float, float]:
        found = await self.page.evaluate(CENTRE, square)
        return found["x"], found["y"]

    async def tap(self, *squares: str) -> None:
        for square in squares:
            await self.press(*await self.point(square))

    async def drag(self, start: str, end: str) -> None:
        await self.page.mouse.move(*await self.point(start))
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.point(end), steps=3)
        await self.page.mouse.up()

    async def keys(self, keys: str) -> None:
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def has(self, square: str, letter: str) -> None:
        piece = self.element.locator(f"[data-square='{square}']")
        await expect(piece).to_have_attribute("data-letter", letter)

    async def marks(self, mark: str, squares: str) -> None:
        """Wait until just these squares have this mark."""
        found = self.element.locator(f"[data-mark={mark}]")

        async def matches():
            marked = await found.evaluate_all("all => all.map((mark) => mark.dataset.on)")
            return sorted(marked) == sorted(squares.split())

        await eventually(matches)
