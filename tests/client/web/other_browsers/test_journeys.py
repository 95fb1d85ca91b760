"""The main journeys in Firefox and WebKit.

They are few and long, as each pytest worker that takes one must start a browser.
"""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from hopstar_engine.record import read_record
from tests.client.web.other_browsers.drivers import HEIGHT, WIDTH

ADD_SCRIPT = "(src) => { document.head.appendChild(document.createElement('script')).src = src; }"

# A test may first have to start both browsers, on a busy machine.
pytestmark = pytest.mark.timeout(300)
in_each_browser = pytest.mark.parametrize("browser", ["firefox", "webkit"])


def paste(phone, selector):
    phone.press(selector=selector)
    ActionChains(phone.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    field = phone.element(selector)
    return phone.until(lambda: field.get_property("value"), "Nothing was pasted.")


def downloaded(phone):
    return [file.read_text(encoding="utf-8") for file in phone.downloads.glob("hopstar-*.txt")]


@in_each_browser
def test_a_game_against_the_cpu_is_played_exported_and_imported(open_phone, browser, tmp_path):
    ann = open_phone(browser)
    assert ann.call("() => [innerWidth, innerHeight]") == [WIDTH, HEIGHT]
    ann.press("Play the CPU")
    ann.may_move()
    ann.tap("n1", "l6", "l6")
    ann.sees_piece("l6")
    ann.may_move()
    ann.drag("n4", "l9")
    ann.sees_piece("l9")
    ann.may_move()

    ann.press("Menu")
    ann.press("Replay")
    ann.press("Record")
    record = ann.element("dialog textarea").get_property("value")
    moves = read_record(record).moves
    assert (len(moves), moves[0], moves[2]) == (4, "n1-l6", "n4-l9")
    ann.press("Copy", "dialog button")
    ann.sees("dialog [role=status]", "Copied")
    if ann.downloads:
        ann.press("Download")
        ann.until(lambda: record in downloaded(ann), "The record was not downloaded.")
    ann.press(selector=".dialog-head button")

    ann.press("Hopstar")
    ann.press("Open a record")
    assert paste(ann, ".record-form textarea") == record
    ann.press("Open", ".record-form button")
    ann.press(moves[0])
    ann.sees(".caption h2", "Move 1 of 4")
    ann.sees_piece("l6")

    ann.press("Hopstar")
    ann.press("Open a record")
    (tmp_path / "game.txt").write_text(record, encoding="utf-8")
    ann.element("[type=file]").send_keys(str(tmp_path / "game.txt"))
    ann.press(moves[2])
    ann.sees_piece("l9")


@pytest.mark.parametrize(("host", "guest"), [("firefox", "webkit"), ("webkit", "firefox")])
def test_a_friend_joins_by_the_link_and_both_outlast_a_cut_and_a_reload(
    open_phone, site, host, guest
):
    ann = open_phone(host)
    ann.press("Play with friends")
    ann.press("Get the link")
    ann.press("Copy link")
    ann.sees("button", "Copied")
    ben = open_phone(guest, ann.element(".invitation input").get_property("value"))
    ben.press("Take a seat")
    ann.may_move()
    ann.tap("n1", "l6", "l6")
    ben.may_move()

    site.refusing = True
    site.cut()
    for phone in (ann, ben):
        phone.sees("#connection", "Connection lost")
    ben.drag("e5", "f5")
    site.refusing = False
    ann.sees_piece("f5")
    for phone in (ann, ben):
        phone.sees("#connection:empty")

    ann.driver.refresh()
    ann.may_move()
    ann.drag("n4", "l9")
    ben.sees_piece("l9")
    ben.press("Chat")
    ben.element(".chat-field input").send_keys("Well played", Keys.ENTER)
    ann.sees(".bubble", "Well played")


@in_each_browser
def test_chess_is_played_by_tap_and_drag_and_a_faulty_script_is_noticed(open_phone, site, browser):
    ann = open_phone(browser, f"{site.url}/#/new/frontier/device")
    ann.press("Start game")
    ann.may_move()
    ann.tap("e2", "e4")
    ann.sees(".table-status h2", "Black")
    ann.may_move()
    ann.drag("e7", "e5")
    ann.sees("[data-square=e5]")
    assert ann.take_errors() == []

    ann.call(ADD_SCRIPT, "/faults.js")
    ann.until(lambda: len(ann.errors()) == 3, "Not every error was noticed.")
    assert re.search("logged.*thrown.*rejected", " ".join(ann.take_errors()), re.DOTALL)
