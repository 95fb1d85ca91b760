"""Playing with the server gone, in Firefox and WebKit. Their drivers cannot reopen a profile."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.client.web.offline import STARTING_MS

pytestmark = pytest.mark.timeout(600)


def wait_long(phone, selector):
    found = f"() => Boolean(document.querySelector({selector!r}))"
    WebDriverWait(phone.driver, STARTING_MS / 1000, 0.2).until(
        lambda _: phone.call(found), selector
    )


@pytest.mark.parametrize("browser", ["firefox", "webkit"])
def test_a_downloaded_game_is_played_and_reopened(open_phone, site, browser):
    ann = open_phone(browser, f"{site.url}/#/offline")
    ann.press(selector=".offline-page button.primary")
    wait_long(ann, ".offline-page a.primary:not([hidden])")
    ann.press(selector=".offline-page a.primary")
    ann.sees("html:not([data-offline='']) .home")
    site.close()

    ann.go(site.url)
    ann.press("Play the CPU")
    wait_long(ann, "[role=application].offering")
    ann.tap("n1", "l6", "l6")
    ann.sees(".action[data-icon=undo][aria-disabled=false]")
    # Firefox's driver reloads past the service worker, as Shift does.
    ann.go(ann.driver.current_url)
    ann.sees_piece("l6")
    wait_long(ann, "[role=application].offering")
    ann.press("Menu")
    ann.press("Resign")
    ann.press("Resign", "dialog button")
    ann.sees(".result", "You resigned")
