"""A browser in which any release noted the download for offline play is known to have chosen it."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.downloading import skip_preparing
from tests.client.web.person import in_browser

DOWNLOADS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("browser_samples").glob("offline/*.json"))
}


@in_browser
@pytest.mark.parametrize("sample", DOWNLOADS)
async def test_a_download_that_is_gone_is_offered_again(visit, start_offline_server, sample):  # noqa: F811
    url = start_offline_server().url
    values = [{"name": name, "value": value} for name, value in DOWNLOADS[sample].items()]
    saved = {"cookies": [], "origins": [{"origin": url, "localStorage": values}]}
    ann = await visit(at=url, storage_state=saved, before=skip_preparing)
    await expect(ann.page.locator(".offline-warning")).to_contain_text("Download it again")
