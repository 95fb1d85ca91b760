import re

from playwright.async_api import expect

from tests.client.web.person import WEB, in_browser

FAILED_FETCHES = "Failed to load resource", "TypeError: Failed to fetch"

RESOURCES = """[...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map((entry) => [entry.name, entry.transferSize])"""


@in_browser
async def test_the_first_board_takes_under_150_kb_all_from_here_and_named_up_front(visit, server):
    ann = await visit(locale="ja")
    await ann.page.get_by_role("button", name="CPUとあそぶ").click()
    await ann.may_move()
    loaded = await ann.page.evaluate(RESOURCES)
    assert 0 < sum(size for _, size in loaded) < 150_000
    assert all(url.startswith(f"{server.url}/") for url, _ in loaded)

    paths = {url.removeprefix(server.url) for url, _ in loaded}
    assert not any(path.endswith("en.json") for path in paths)
    page = (WEB / "index.html").read_text(encoding="utf-8")
    named = set(re.findall(r'"(/[\w/-]+\.(?:js|css))"', page))
    assert {path for path in paths if path.endswith((".js", ".css"))} == named


def test_only_modules_that_the_first_board_imports_are_preloaded():
    entries = (
        "app/main.js",
        "screens/home/screen.js",
        "screens/table/screen.js",
        "games/diamond/game.js",
    )
    needed = [WEB.resolve() / entry for entry in entries]
    for module in needed:
        source = module.read_text(encoding="utf-8")
        for name in re.findall(r'^import [^;]*?"([^"]+)";', source, re.M):
            if (imported := (module.parent / name).resolve()) not in needed:
                needed.append(imported)
    page = (WEB / "index.html").read_text(encoding="utf-8")
    preloaded = re.findall(r'rel="modulepreload" href="/([^"]+)"', page)
    assert preloaded == sorted(path.relative_to(WEB.resolve()).as_posix() for path in needed[1:])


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
