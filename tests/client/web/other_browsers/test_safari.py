"""What Safari on an iPhone does differently, as far as WebKitGTK can show it."""

from tests.client.web.person import WEB

STYLES = """(selector, property) => [...new Set([...document.querySelectorAll(selector)]
    .map((element) => getComputedStyle(element).getPropertyValue(property)))]"""
REFUSE_TO_COPY = """() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("Not allowed."));
    document.execCommand = () => false;
}"""
LOSE_REPORTS = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        const { type, id } = JSON.parse(text);
        if (type !== "report") return send.call(this, text);
        const data = JSON.stringify({ type: "error", id, code: "internal", message: "" });
        this.dispatchEvent(new MessageEvent("message", { data }));
    };
}"""


def test_no_tap_zooms_the_page_and_a_copy_that_nobody_asked_for_may_fail(open_phone, site):
    ann = open_phone("webkit", f"{site.url}/#/new/diamond/friends")
    assert ann.call(STYLES, "a, button, input, label", "touch-action") == ["manipulation"]
    ann.press("Get the link")
    ann.sees(".room-code")
    assert ann.call(STYLES, ".room-code strong", "-webkit-user-select") == ["all"]

    ann.call(REFUSE_TO_COPY)
    ann.press("Report a problem")
    ann.sees("dialog", "What went wrong?")
    ann.call(LOSE_REPORTS)
    ann.press("Send", "dialog button")
    ann.sees("dialog textarea[readonly]", "Hopstar")
    assert ann.call(STYLES, "input[type=text], textarea", "font-size") == ["16px"]
    assert ann.element("dialog [role=status]").text == ""
    ann.press("Copy", "dialog button")
    ann.sees("dialog [role=status]", "Copying didn't work.")


def test_japanese_lines_are_filled(open_phone):
    ann = open_phone("webkit")
    assert "pretty" in ann.call(STYLES, "main p", "text-wrap-style")
    ann.press("日本語")
    ann.sees("main h1", "ダイヤモンドゲーム")
    assert "pretty" not in ann.call(STYLES, "main p", "text-wrap-style")


def test_the_home_screen_has_an_icon_that_an_iphone_can_draw():
    assert 'rel="apple-touch-icon" href="/icon.png"' in (WEB / "index.html").read_text("utf-8")
    assert (WEB / "icon.png").read_bytes().startswith(b"\x89PNG")
