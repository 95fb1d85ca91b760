"""From a link to a seat, on a phone with nothing cached: `python -m bench.link`. It needs Linux."""

import asyncio
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from playwright.async_api import Browser, async_playwright

from bench.load import report
from bench.load.tables import wait_for_a_cpu
from hopstar_client.client import Client
from tests.client.web.conftest import chromium_path
from tests.support.ports import HOST
from tests.support.server import ServerProcess

_BYTES_A_SECOND, _ROUND_TRIP_SECONDS = 1_600_000 / 8, 0.15
_CPU_SLOWDOWN = 4
_PACKET_BYTES = 1460
_JOIN = """[...document.querySelectorAll("button")].find(
    (button) => button.textContent.includes("Take a seat") && button.checkVisibility())"""
_INSTALLED = Path(sys.executable).with_name("hopstar")


class SlowNetwork:
    """A proxy. Its connections share the bandwidth, and each takes a round trip to open."""

    def __init__(self, port: int) -> None:
        self.bytes = 0
        self._port = port
        self._free_at = {"up": 0.0, "down": 0.0}

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(_ROUND_TRIP_SECONDS)
            replies, requests = await asyncio.open_connection(HOST, self._port)
            await asyncio.gather(
                self._relay("up", reader, requests), self._relay("down", replies, writer)
            )

    async def _relay(
        self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        loop = asyncio.get_running_loop()
        while data := await reader.read(_PACKET_BYTES):
            self.bytes += len(data)
            sent_at = max(self._free_at[way], loop.time()) + len(data) / _BYTES_A_SECOND
            self._free_at[way] = sent_at
            loop.call_at(sent_at + _ROUND_TRIP_SECONDS / 2, writer.write, data)
            # Keep only a little ahead, so that the connections take turns.
            await asyncio.sleep(max(0, sent_at - loop.time() - 0.01))
        loop.call_later(_ROUND_TRIP_SECONDS, writer.close)


@contextmanager
def _serving(program: Path) -> Iterator[ServerProcess]:
    with TemporaryDirectory() as folder:
        node = ServerProcess("--data", folder)
        node.command[: node.command.index("serve")] = [str(program.absolute())]
        with node:
            yield node


async def _visit(browser: Browser, node: ServerProcess) -> report.Row:
    """The guest taps the button as soon as it is there, and is done once it has gone."""
    network = SlowNetwork(node.port)
    proxy = await asyncio.start_server(network.carry, HOST)
    context = await browser.new_context(viewport={"width": 390, "height": 844}, locale="en")
    page = await context.new_page()
    tools = await context.new_cdp_session(page)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
    async with Client(node.url) as host:
        room = await host.create("diamond", ["me", "open"])
        began = time.monotonic()
        link = f"http://{HOST}:{proxy.sockets[0].getsockname()[1]}/r/{room.code}"
        await page.goto(link, wait_until="commit")
        await page.wait_for_function(f"() => ({_JOIN}?.click(), {_JOIN})")
        shown = time.monotonic()
        await page.wait_for_function(f"() => !{_JOIN}")
        seated = time.monotonic()
        if room.state.status != "playing":
            sys.exit("The guest did not get the seat.")
    await context.close()
    proxy.close()
    times = {"button shown, ms": shown, "seated, ms": seated}
    return {name: 1000 * (at - began) for name, at in times.items()} | {"KB": network.bytes / 1000}


async def _measure(programs: list[Path], rounds: int) -> report.Figures:
    with ExitStack() as stack:
        nodes = [stack.enter_context(_serving(program)) for program in programs]
        for node in nodes:
            await wait_for_a_cpu(node.url, "master")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium_path())
            runs = [[await _visit(browser, node) for node in nodes] for _ in range(rounds)]
    return {
        f"hopstar {number}": {
            name: statistics.median(row[name] for row in rows) for name in rows[0]
        }
        for number, rows in enumerate(zip(*runs, strict=True), 1)
    }


def main(
    hopstar: Annotated[
        list[Path], typer.Option(exists=True, dir_okay=False, help="A `hopstar` executable.")
    ] = [_INSTALLED],  # noqa: B006
    rounds: Annotated[int, typer.Option(min=1)] = 5,
) -> None:
    """At 1.6 Mbit/s and 150 ms, with the processor slowed 4 times. Repeat --hopstar to compare."""
    report.show(asyncio.run(_measure(hopstar, rounds)))


if __name__ == "__main__":
    typer.run(main)
