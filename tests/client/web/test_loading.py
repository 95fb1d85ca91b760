from playwright.async_api import expect

from hopstar_client.client import Client
from tests.client.web.person import WEB, in_browser

FAILED_FETCHES = "Failed to load resource", "TypeError: Failed to fetch"

RESOURCES = """[...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map((entry) => [entry.name, entry.transferSize])"""


@in_browser
async def test_the_first_board_takes_under_150_kb_all_from_here_in_three_files(visit, server):
    ann = await visit(locale="ja")
    await ann.page.get_by_role("button", name="CPUとあそぶ").click()
    await ann.may_move()
    loaded = await ann.page.evaluate(RESOURCES)
    assert 0 < sum(size for _, size in loaded) < 150_000
    assert all(url.startswith(f"{server.url}/") for url, _ in loaded)

    paths = {url.removeprefix(server.url) for url, _ in loaded}
    assert not any(path.endswith("en.json") for path in paths)
    code = {path for path in paths if path.endswith((".js", ".css"))}
    assert code == {"/app/main.js", "/linked.js", "/linked.css"}


@in_browser
async def test_a_link_to_a_seat_needs_no_other_code(visit, server):
    async with Client(server.url) as host:
        room = await host.create("diamond", ["me", "open"])
        guest = await visit(f"/r/{room.code}")
        await expect(guest.button("Take a seat")).to_be_visible()
        paths = {url.removeprefix(server.url) for url, _ in await guest.page.evaluate(RESOURCES)}
    code = {path for path in paths if path.endswith((".js", ".css"))}
    assert code == {"/app/main.js", "/linked.js", "/linked.css"}


def test_nothing_outside_a_games_folder_names_it_but_the_registry():
    naming = {
        path.relative_to(WEB).as_posix()
        for path in WEB.rglob("*.*")
        if "diamond" not in path.parts and b"diamond" in path.read_bytes()
    }
    assert naming == {"games/registry.js", "index.html"}


@in_browser
async def test_what_fails_to_load_breaks_no_other_screen(visit):
    ann = await visit()
    await ann.page.route("**/screens/lobby/*.json", lambda route: route.abort())
    await ann.page.route("**/ja.json", lambda route: route.abort())
    await ann.page.click("a[href$=lobby]")
    await expect(ann.page.locator("h1")).to_have_text("This page couldn't be loaded.")
    await ann.follow("First page")
    await expect(ann.page.locator(".home")).to_be_visible()

    await ann.button("日本語").click()
    await expect(ann.toasts).to_contain_text("Japanese couldn't be loaded.")
    await expect(ann.page.locator(".home")).to_be_visible()
    await ann.page.unroute("**/ja.json")
    await ann.button("日本語").click()
    await expect(ann.page.locator("h1")).to_have_text("ダイヤモンドゲーム")
    ann.errors[:] = [error for error in ann.errors if not error.startswith(FAILED_FETCHES)]
