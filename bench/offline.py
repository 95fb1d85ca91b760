"""A cold start with no network, in Chromium: `python -m bench.offline`. It needs Linux."""

import asyncio
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from playwright.async_api import BrowserType, async_playwright

from bench.load import report
from bench.load.report import Row
from bench.load.usage import children, family_cpu_seconds
from tests.client.web.downloading import download
from tests.client.web.offline import installed_browser
from tests.client.web.person import Person
from tests.support.runtime import installed_runtime
from tests.support.server import ServerProcess

_RATE = 4
_RUNNING_SECONDS = 0.005
_CASES = "full speed", "Chromium's 4x", "4x, all threads"
_PREPARE = "import('/local/prepare.js').then(({ prepare }) => prepare())"
_SPIN = """() => {
    const began = performance.now();
    for (let count = 0; count < 3e7; count++) Math.random();
    return performance.now() - began;
}"""


@contextmanager
def _paused_in_turns(group: int) -> Iterator[None]:
    """Let these processes run for one part of the time in `_RATE`."""
    done = threading.Event()

    def alternate() -> None:
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(_RUNNING_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((_RATE - 1) * (time.perf_counter() - began))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=alternate)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@asynccontextmanager
async def _slowed(person: Person, case: str) -> AsyncIterator[None]:
    if case == "4x, all threads":
        # Playwright starts the browser as the leader of a group of its own.
        with _paused_in_turns(_browser()):
            yield
        return
    tools = await person.page.context.new_cdp_session(person.page)
    rate = 1 if case == "full speed" else _RATE
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    yield
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _browser() -> int:
    [driver] = children(os.getpid(), "playwright")
    [browser] = children(driver)
    return browser


def _memory_mib(pid: int) -> float:
    """Of the process and its descendants, each with its share of what they have in common."""
    total = 0.0
    with suppress(OSError):
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        total = next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
    return total + sum(map(_memory_mib, children(pid)))


async def _spin(person: Person) -> tuple[float, float]:
    """The milliseconds that the same loop takes in the page and in the worker."""
    [worker] = person.page.workers
    return await person.page.evaluate(_SPIN), await worker.evaluate(_SPIN)


async def _cold_start(person: Person, case: str) -> Row:
    page, browser, row = person.page, _browser(), Row()
    idle_mib, idle_seconds = _memory_mib(browser), family_cpu_seconds(browser)
    async with _slowed(person, case):
        began = time.perf_counter()
        await page.goto("/", wait_until="commit")
        await page.locator(".home-board [data-piece]").first.wait_for()
        row["first page's board, s"] = time.perf_counter() - began
        await page.get_by_role("button", name="Play the CPU").tap()
        await page.locator(".curtain [data-piece], .table [data-piece]").first.wait_for()
        row["game's board, s"] = time.perf_counter() - began
        await person.play("n1-l6")
        await page.locator(".action[data-icon=undo][aria-disabled=false]").wait_for()
        row["first move saved, s"] = time.perf_counter() - began
        row["processor time, s"] = family_cpu_seconds(browser) - idle_seconds
        # The CPU's answer would share the worker with the loop.
        await person.may_move()
        slow = await _spin(person)
    usual = await _spin(person)
    return row | {
        "page slowed by": slow[0] / usual[0],
        "worker slowed by": slow[1] / usual[1],
        "browser's memory, MiB": _memory_mib(browser),
        "with a blank page, MiB": idle_mib,
    }


async def _install(chromium: BrowserType, folder: Path) -> str:
    """Gives the address of a server that has since stopped."""
    with ServerProcess("--data", folder / "data", "--offline-runtime", installed_runtime()) as node:
        async with installed_browser(chromium, folder / "profile", node.url) as person:
            await download(person)
            await person.page.evaluate(_PREPARE)
        return node.url


async def _measure(folder: Path, rounds: int) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {case: [] for case in _CASES}
    async with async_playwright() as playwright:
        url = await _install(playwright.chromium, folder)
        for case in _CASES * rounds:
            async with installed_browser(playwright.chromium, folder / "profile", url) as person:
                rows[case].append(await _cold_start(person, case))
    return rows


def main(
    rounds: Annotated[int, typer.Option(min=1, max=20, help="The median of so many.")] = 1,
) -> None:
    """Open the app in a new browser with the server stopped, tap for a CPU game, and move.

    Chromium's own throttle is measured beside one that pauses the whole browser, since it may not
    reach a worker.
    """
    with tempfile.TemporaryDirectory() as folder:
        rows = asyncio.run(_measure(Path(folder), rounds))
    report.show(
        {
            case: {name: statistics.median(row[name] for row in found) for name in found[0]}
            for case, found in rows.items()
        }
    )


if __name__ == "__main__":
    typer.run(main)
