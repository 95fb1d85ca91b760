"""What each release kept of a solver's puzzles is still read."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.client.web.conftest import chromium, visit  # noqa: F401
from tests.client.web.person import in_browser
from tests.client.web.test_puzzles import solve

SOLVERS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("browser_samples").glob("puzzles/*.json"))
}


@in_browser
@pytest.mark.parametrize("sample", SOLVERS)
async def test_an_unsent_result_is_sent_and_a_miss_is_remembered(visit, server, sample):  # noqa: F811
    values = [{"name": name, "value": value} for name, value in SOLVERS[sample].items()]
    saved = {"cookies": [], "origins": [{"origin": server.url, "localStorage": values}]}
    ann = await visit("/#/puzzles", storage_state=saved)
    await expect(ann.page.locator("main")).to_contain_text("You have solved 1.")
    await ann.follow("Start practising")
    await solve(ann)
    await expect(ann.page.get_by_role("img", name="2 of 3 stars")).to_be_visible()
