"""One Firefox and one WebKit for a module, and a server whose pages keep their own errors."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.client.web.other_browsers import drivers
from tests.client.web.other_browsers.phone import Phone
from tests.client.web.person import WEB
from tests.support.runtime import installed_runtime
from tests.support.server import ServerProcess

FAULTS = 'console.error("logged"); Promise.reject(Error("rejected")); throw Error("thrown");'
"""A script for the test that errors are noticed."""


@pytest.fixture(scope="module")
def watched_server(tmp_path_factory):
    """It serves a copy of the client that first runs `watch.js`.

    WebKit's driver can neither read the console nor add a script before a page's own.
    """
    if sys.platform != "linux":
        pytest.skip("Firefox and WebKit are driven on Linux only.")
    folder = tmp_path_factory.mktemp("watched")
    web = shutil.copytree(WEB.parent, folder / WEB.parent.name) / WEB.name
    shutil.copy(Path(__file__).with_name("watch.js"), web)
    (web / "faults.js").write_text(FAULTS)
    page = (web / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>", '<script src="/watch.js"></script><title>')
    (web / "index.html").write_text(page, encoding="utf-8")
    flags = "--data", folder / "data", "--no-rate-limits", "--offline-runtime", installed_runtime()
    with ServerProcess(*flags, env={"PYTHONPATH": str(folder)}) as node:
        yield node


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with drivers.firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with drivers.webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


@pytest.fixture
def site(watched_server, start_proxy):
    """A proxy to the server. Its port is new, so a browser has no saved data for it."""
    return start_proxy(watched_server)


@pytest.fixture
def open_phone(site, request):
    """`open_phone(browser_name, url)` gives a `Phone`. Any error in its pages fails the test."""
    phones = []

    def open_page(name, url=site.url):
        phones.append(Phone(request.getfixturevalue(name)))
        phones[-1].go(url)
        return phones[-1]

    yield open_page
    errors = [error for phone in phones for error in phone.take_errors()]
    for phone in phones:
        phone.driver.get("about:blank")
    assert errors == []
