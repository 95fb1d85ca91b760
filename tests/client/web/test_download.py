"""The download for offline play: getting it, opening it with no network, and updating it."""

import json
import os
import shutil

import pytest
from playwright.async_api import expect

from hopstar_server.http.static import load_assets
from tests.client.web.downloading import (
    LOADED_VERSION,
    download,
    finish_download,
    ignore_failed_fetches,
    skip_preparing,
)
from tests.client.web.person import WEB, in_browser
from tests.client.web.push_service import PushService
from tests.client.web.test_notifications import NOTE_NOTIFICATIONS, deliver
from tests.client.web.test_small_screens import Walk
from tests.support.fetching import fetch
from tests.support.runtime import installed_runtime
from tests.support.server import ServerProcess
from tests.support.waiting import eventually

pytestmark = in_browser

WORKER = "navigator.serviceWorker.getRegistration().then((found) => found?.active?.scriptURL)"
WAITING = "navigator.serviceWorker.getRegistration().then((found) => found.waiting?.scriptURL)"
STORED = """caches.open("hopstar.v1.offline").then((cache) => cache.keys())
    .then((all) => all.map(({ url }) => url.split("/").at(-1)))"""
MARKED = 'fetch("/screens/changes/screen.js").then(async (r) => (await r.text()).includes("NEWER"))'
NOTE_PERSIST = "navigator.storage.persist = async () => Boolean(sessionStorage.asked = 'yes')"


def serving(folder, env=None):
    flags = "--data", folder / "data", "--offline-runtime", installed_runtime(), "--no-rate-limits"
    return ServerProcess(*flags, env=env)


@pytest.fixture(scope="module")
def older(chromium, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("older")) as node:
        yield node


@pytest.fixture(scope="module")
def newer(chromium, tmp_path_factory):
    """Its client differs in one module, which no page loads at first."""
    folder = tmp_path_factory.mktemp("newer")
    web = shutil.copytree(WEB.parent, folder / WEB.parent.name) / WEB.name
    with (web / "screens/changes/screen.js").open("a") as module:
        module.write("// NEWER\n")
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    with serving(folder, {"PYTHONPATH": path}) as node:
        yield node


@pytest.fixture
def open_page(visit):
    async def open_with(path="/", *, at, source=""):
        async def before(context):
            await skip_preparing(context)
            await context.add_init_script(source or "0")

        return await visit(path, at=at.url, before=before)

    return open_with


@pytest.fixture
def site(older, start_proxy):
    return start_proxy(older)


def manifest_of(server):
    return json.loads(fetch(server.port, "/offline/manifest.json").body)


def parts_of(server):
    return [part["sha256"] for pack in manifest_of(server)["packs"] for part in pack["parts"]]


def note_parts(person):
    asked = []
    person.page.context.on(
        "request", lambda sent: "/offline/parts/" in sent.url and asked.append(sent.url[-64:])
    )
    return asked


def lead_to(site, server):
    site.target_port = server.port
    site.cut()


def unplug(site):
    site.refusing = True
    site.cut()


async def reload(person):
    await person.page.reload()
    await person.page.locator("main h1:not(.loading)").wait_for(state="attached")


async def runs(person, server):
    await person.page.locator(f"html[data-offline='{manifest_of(server)['version']}'] h1").wait_for(
        state="attached"
    )


async def test_a_server_without_the_runtime_offers_nothing(visit):
    ann = await visit()
    await ann.button("Settings").click()
    await expect(ann.dialog.get_by_role("link")).to_have_count(1)
    await ann.go("/#/offline")
    await expect(ann.page.locator("h2")).to_have_text("This server doesn't offer the download.")
    await expect(ann.page.locator(".offline-page button:visible")).to_have_count(0)
    assert "404" in ann.errors.pop()


async def test_a_visitor_who_plays_pays_nothing_for_it(visit, older):
    asked = []

    async def note(context):
        context.on("request", lambda sent: asked.append(sent.url))

    ann = await visit(at=older.url, before=note)
    await ann.create("me", "open")
    await reload(ann)
    assert [url for url in asked if "offline" in url or "/local/" in url] == []
    assert await ann.page.evaluate(WORKER) is None
    assert await ann.page.evaluate("caches.keys()") == []


async def test_a_download_resumes_opens_with_no_network_and_is_removed(open_page, site, older):
    ann, parts = await open_page(at=site, source=NOTE_PERSIST), parts_of(older)
    page, asked = ann.page, note_parts(ann)
    await ann.button("Settings").click()
    await ann.follow("Play offline")
    size = sum(part["gzipped"] for pack in manifest_of(older)["packs"] for part in pack["parts"])
    held = site.silence_at(parts[8].encode(), "up")
    await ann.button(f"Download ({-(-size // 100_000) / 10} MB)").click()
    await eventually(lambda: held.fired)
    assert 0 < await page.locator("progress").evaluate("(bar) => bar.position") < 1
    assert await page.evaluate("sessionStorage.asked") == "yes"
    await ann.is_accessible()
    await ann.button("Pause").click()
    await expect(page.locator("h2")).to_have_text("The download has stopped partway")

    # A part that arrives changed is not kept.
    await page.route(f"**/{parts[9]}", lambda route: route.fulfill(body="Log in"), times=1)
    await page.get_by_role("button", name="Go on").click()
    await expect(page.locator("main [role=alert]")).to_contain_text("can't be reached")
    await reload(ann)
    assert await page.evaluate(WORKER) is None
    await page.get_by_role("button", name="Go on").click()
    await finish_download(ann)
    assert sorted(asked) == sorted([*parts, parts[8], parts[9]])

    site.silence(new_too=True)
    await reload(ann)
    await expect(page.locator(".home")).to_be_visible()
    unplug(site)
    site.resume()
    await ann.button("日本語").click()
    await ann.go("/#/changes")
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    answer = await page.goto("/r/K7MQ2XW9BD?openExternalBrowser=1")
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    await page.locator("body[data-screen=table]").wait_for()
    served = load_assets()
    paths = ["/linked.js", *sorted(path for path in served if path.endswith(".js"))[::20]]
    texts = await page.evaluate(
        "(paths) => Promise.all(paths.map(async (path) => (await fetch(path)).text()))", paths
    )
    assert texts == [served[path].body.decode() for path in paths]

    await ann.go("/#/offline")
    await ann.button("English").click()
    await expect(page.locator("h2")).to_have_text("Ready to play with no network")
    await ann.button("Remove the download").click()
    await ann.button("Remove").click()
    await expect(page.locator("main [role=alert]")).to_contain_text("can't be reached")
    site.refusing = False
    await ann.button("Remove the download").click()
    await ann.button("Remove").click()
    await expect(page.locator("html[data-offline=''] h2")).to_have_text("Not downloaded yet")
    assert await page.evaluate(STORED) == []
    assert await page.evaluate(WORKER) == f"{site.url}/sw.js"
    ignore_failed_fetches(ann)


async def test_a_new_version_waits_for_a_safe_moment_and_replaces_the_old_whole(
    open_page, site, older, newer, server
):
    ann = await open_page(at=site)
    await download(ann)
    page, asked = ann.page, note_parts(ann)
    other = await page.context.new_page()
    await other.goto("/#/help")
    lead_to(site, newer)
    await reload(ann)
    await eventually(lambda: page.evaluate(WAITING))
    assert set(asked) == set(parts_of(newer)) - set(parts_of(older))
    assert len(asked) <= len(manifest_of(newer)["packs"][0]["parts"])

    # Another tab holds it back, even on the first page, and so does any other screen.
    await reload(ann)
    await ann.follow("How to play")
    assert not await other.evaluate(MARKED)
    await other.close()
    await reload(ann)
    await runs(ann, older)
    assert not await page.evaluate(MARKED)
    await page.click(".brand")
    await runs(ann, newer)
    assert await page.evaluate(MARKED)

    # The player may ask for it, and then every tab changes. An older version is an update too.
    other = await page.context.new_page()
    await other.goto("/#/help")
    lead_to(site, older)
    await ann.go("/#/offline")
    await ann.button("Update now").click()
    await runs(ann, older)
    await other.locator(f"html[data-offline='{manifest_of(older)['version']}']").wait_for()
    await other.close()
    kept = {*parts_of(older), manifest_of(older)["version"]}

    async def is_pruned():
        return set(await page.evaluate(STORED)) == kept

    await eventually(is_pruned)

    # A server that has lost its runtime could never update the copy, so that is set aside.
    lead_to(site, server)
    await reload(ann)
    await eventually(lambda: any("404" in error for error in ann.errors))
    await page.click(".brand")
    await page.locator("html:not([data-offline]) .home").wait_for()
    asked.clear()
    lead_to(site, older)
    await reload(ann)
    await eventually(lambda: page.evaluate(f"{WORKER}.then((url) => url.includes('copy'))"))
    assert asked == []
    ann.errors[:] = [error for error in ann.errors if "404" not in error]
    ignore_failed_fetches(ann)


async def test_full_and_evicted_storage_are_explained(open_page, site, older):
    ann = await open_page("/#/offline", at=site)
    page, tools = ann.page, await ann.page.context.new_cdp_session(ann.page)
    await tools.send("Storage.overrideQuotaForOrigin", {"origin": site.url, "quotaSize": 3e6})
    await page.get_by_role("button", name="Download (").click()
    await expect(page.locator("main [role=alert]")).to_contain_text("This device is out of space.")
    await tools.send("Storage.overrideQuotaForOrigin", {"origin": site.url})
    await page.get_by_role("button", name="Go on").click()
    await finish_download(ann)

    last = f"/offline/parts/{parts_of(older)[-1]}"
    await page.evaluate(f"caches.open('hopstar.v1.offline').then((c) => c.delete('{last}'))")
    unplug(site)
    await page.reload()
    await expect(page.locator("[lang=en]")).to_contain_text("has removed the download")
    site.refusing = False
    await ann.follow("Try again")
    await ann.follow("Download it again")
    assert await page.evaluate(LOADED_VERSION) == ""
    await expect(page.locator("h2")).to_have_text("The browser has removed the download")
    await page.get_by_role("button", name="Download (0.").click()
    await finish_download(ann)
    await expect(page.locator(".offline-warning")).to_have_count(0)
    ignore_failed_fetches(ann)


async def test_notifications_and_the_download_share_one_worker(
    open_page, start_offline_server, cleanup
):
    service = cleanup.enter_context(PushService())
    node = start_offline_server("--push-origin", service.origin)
    ann = await open_page("/#/devices", at=node, source=service.script)
    await ann.button("Turn notifications on").click()
    await expect(ann.button("Turn notifications off")).to_be_visible()
    await download(ann)
    await ann.go("/#/devices")
    await ann.button("Turn notifications off").click()
    await ann.button("Turn notifications on").click()
    await expect(ann.button("Turn notifications off")).to_be_visible()
    assert "?copy=" in await ann.page.evaluate(WORKER)
    [worker] = [each for each in ann.page.context.service_workers if "?copy=" in each.url]
    await worker.evaluate(NOTE_NOTIFICATIONS)
    await deliver(ann, node.url, json.dumps({"title": "Go", "body": "Ben moved"}))
    assert await eventually(lambda: worker.evaluate("shown")) == [["Go", "Ben moved", "/"]]


@pytest.mark.parametrize("locale", ["en", "ja"])
async def test_the_way_to_it_fits_the_smallest_phones(visit, older, locale):
    walk = Walk(await visit(at=older.url, locale=locale))
    await walk.opens("settings", "header button:last-child", "dialog .primary")
    await walk.go("/#/offline")
    await walk.page.locator(".offline-page button.primary").wait_for()
    await walk.finds("download", ".offline-page button.primary")
    assert not walk.faults
