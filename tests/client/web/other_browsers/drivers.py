"""Starts Firefox and WebKit with a phone's screen, each under its own WebDriver server.

Selenium only connects to these servers, so it never looks for a driver or sends statistics.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.ports import HOST, free_port, is_listening
from tests.support.process import Process

WIDTH, HEIGHT = 390, 664
"""What Safari leaves for the page on an iPhone 14."""

FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en-GB",
    "ui.prefersReducedMotion": 1,
    "dom.w3c_touch_events.enabled": 1,
    "ui.useOverlayScrollbars": 1,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    # The tests' servers are addressed by number, so with no names Firefox can reach nothing else.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # Fewer processes start sooner.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


@dataclass(frozen=True)
class Browser:
    driver: webdriver.Remote
    pointer: str
    """WebKitGTK's driver turns a finger into a mouse."""
    downloads: Path | None
    """None where a download waits on a dialog that no driver can answer."""


@contextmanager
def firefox(folder: Path) -> Iterator[Browser]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in {**FIREFOX_PREFERENCES, "browser.download.dir": str(folder)}.items():
        options.set_preference(name, value)
    command = [_find("geckodriver"), f"--websocket-port={free_port()}", f"--profile-root={folder}"]
    # Without this, a released Firefox ignores `services.settings.server`.
    environment = _environment(folder) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with _session(command, options, environment) as driver:
        # Its window cannot be this narrow, but the page inside can.
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield Browser(driver, "touch", folder)


@contextmanager
def webkit(folder: Path) -> Iterator[Browser]:
    options = webdriver.WebKitGTKOptions()
    # The driver starts WebKit's own MiniBrowser, which fetches nothing by itself.
    # Its toolbar is wider than a phone until the buttons lose their padding.
    styles = folder / ".config" / "gtk-3.0" / "gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text("* { padding: 0; margin: 0; min-width: 0; }")
    with _display() as display:
        environment = _environment(folder) | {
            "DISPLAY": display,
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _session([_find("WebKitWebDriver")], options, environment) as driver:
            page_height = driver.execute_script("return innerHeight")
            toolbar_height = driver.get_window_size()["height"] - page_height
            driver.set_window_size(WIDTH, HEIGHT + toolbar_height)
            yield Browser(driver, "mouse", None)


def _find(*names: str) -> str:
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.fail(f"{names[0]} is not on PATH; scripts/test installs it.")


def _environment(home: Path) -> dict[str, str]:
    """None of the developer's own settings, proxies or desktop."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    }


@contextmanager
def _display() -> Iterator[str]:
    """A screen in memory, as WebKitGTK has no headless mode. Xvfb picks a free number."""
    with Process([_find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]) as xvfb:
        number = re.compile(r"^(\d+)\n", re.MULTILINE)
        xvfb.wait_until(lambda: number.search(xvfb.output()))
        yield f":{number.search(xvfb.output())[1]}"
        xvfb.terminate()


@contextmanager
def _session(command, options, environment) -> Iterator[webdriver.Remote]:
    port = free_port()
    with Process([*command, f"--host={HOST}", f"--port={port}"], environment) as process:
        process.wait_until(lambda: is_listening(port))
        url = f"http://{HOST}:{port}"
        direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        connection = RemoteConnection(client_config=direct)
        with webdriver.Remote(
            connection, options=options, file_detector=UselessFileDetector()
        ) as driver:
            yield driver
