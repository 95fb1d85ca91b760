"""Somebody using the client in Firefox or WebKit, through real pointer input."""

import json

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.client.web.boards import CENTRE
from tests.client.web.other_browsers.drivers import Browser
from tests.support.waiting import PATIENCE

TARGET = """(selector, text) => {
    const element = [...document.querySelectorAll(selector)].findLast(
        (each) => each.getClientRects().length && each.textContent.includes(text));
    if (!element || element.closest("dialog")?.getAnimations().length) return null;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = { x: x + width / 2, y: y + height / 2 };
    return element.contains(document.elementFromPoint(middle.x, middle.y)) && middle;
}"""
"""The middle of an element, once it is at rest and nothing covers it."""

HOLE = """(hole) => {
    const mark = document.querySelector(`[role=application] [data-hole=${hole}]`);
    const { x, y, width, height } = mark.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
}"""

TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"


class Phone:
    def __init__(self, browser: Browser) -> None:
        self.driver = browser.driver
        self.downloads = browser.downloads
        self._pointer = PointerInput(browser.pointer, browser.pointer)

    def call(self, function: str, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, condition, what: str):
        try:
            return WebDriverWait(self.driver, 2 * PATIENCE, 0.1).until(lambda _: condition(), what)
        except Exception as error:
            error.add_note(f"The page says: {self.call('() => document.body.innerText')}")
            raise

    def errors(self) -> list[str]:
        return json.loads(self.call("() => sessionStorage.errors ?? '[]'"))

    def take_errors(self) -> list[str]:
        errors = self.errors()
        self.call("() => sessionStorage.removeItem('errors')")
        return errors

    def go(self, url: str) -> None:
        self.driver.get(url)
        self.sees("main h1:not(.loading)")

    def sees(self, selector: str, text: str = "") -> None:
        self.until(
            # A page that is reloading gives nothing.
            lambda: any(text in found for found in self.call(TEXTS, selector) or ()),
            f"There is no {selector} with {text!r}.",
        )

    def element(self, selector: str):
        self.sees(selector)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, text: str = "", selector: str = "a, button") -> None:
        what = f"No {selector} with {text!r} can be pressed."
        self._stroke(self.until(lambda: self.call(TARGET, selector, text), what))

    def may_move(self) -> None:
        self.sees("[role=application].offering")

    def tap(self, *places: str) -> None:
        for place in places:
            self._stroke(self._point(place))

    def drag(self, start: str, end: str) -> None:
        self._stroke(self._point(start), self._point(end))

    def sees_piece(self, hole: str) -> None:
        self.sees(f"[data-piece={hole}]")

    def _point(self, place: str) -> dict:
        return self.call(HOLE if self.call(TEXTS, ".diamond") else CENTRE, place)

    def _stroke(self, start: dict, end: dict | None = None) -> None:
        """Touch the screen, slide to `end` if there is one, and let go."""
        actions = ActionBuilder(self.driver, mouse=self._pointer, duration=0)
        finger = actions.pointer_action
        finger.move_to_location(round(start["x"]), round(start["y"])).pointer_down()
        for share in (0.3, 0.6, 1) if end else ():
            x, y = (round(start[axis] + share * (end[axis] - start[axis])) for axis in "xy")
            finger.move_to_location(x, y)
        finger.pointer_up()
        actions.perform()
