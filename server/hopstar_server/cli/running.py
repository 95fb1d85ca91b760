"""One node's life: start, serve until a signal, drain."""

import asyncio
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import structlog
from prometheus_client import start_http_server

from hopstar_server import descriptors, metrics
from hopstar_server.archive.client import Archive
from hopstar_server.cli import values
from hopstar_server.cli.listening import cannot_listen, local_url
from hopstar_server.cli.logs import configure_logs
from hopstar_server.features.operator import census
from hopstar_server.features.quotas import Quotas
from hopstar_server.http.app import create_app
from hopstar_server.http.server import HttpServer
from hopstar_server.limits import Limits
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.garbage import GarbageCollector
from hopstar_server.node.node import Node
from hopstar_server.node.workers.pool import CpuPool
from hopstar_server.offline.runtime import read_runtime
from hopstar_server.site import Site
from hopstar_server.version import VERSION
from hopstar_server.ws.gateway import Gateway

if TYPE_CHECKING:
    from hopstar_server.store.redis.url import RedisUrl

log = structlog.get_logger()


@dataclass(frozen=True)
class Config:
    store: "RedisUrl | Path"
    archive: Path | str
    replicas: int
    limits: Limits
    lifetimes: Lifetimes
    site: Site
    push_origins: frozenset[str]
    cpu_workers: int
    metrics_host: str
    metrics_port: int | None
    runtime: Path


def run_node(
    config: Config, listener: socket.socket, on_ready: Callable[[], None], parent: int | None = None
) -> None:
    """`parent` is a file descriptor that becomes readable when this node's supervisor has died."""
    configure_logs()
    descriptors.raise_limit()
    if config.metrics_port is not None:
        try:
            start_http_server(config.metrics_port, config.metrics_host)
        except (OSError, UnicodeError) as error:
            host, port = config.metrics_host, config.metrics_port
            raise cannot_listen(error, host, port, "--metrics-port") from None
    _run(_serve(config, listener, on_ready, parent))


async def _serve(
    config: Config, listener: socket.socket, on_ready: Callable[[], None], parent: int | None
) -> None:
    stop = _stop_signal(parent)
    store = values.open_store(config.store, config.replicas)
    cpus = CpuPool(config.cpu_workers, config.limits)
    context = Context(
        store,
        cpus,
        config.limits,
        config.lifetimes,
        archive=Archive(config.archive),
        # An embedded store has one node, whose archive is therefore the right one.
        adopt_archive=isinstance(config.store, Path),
        push_origins=config.push_origins,
    )
    node = Node(context)
    quotas = Quotas(config.limits)
    gateway = Gateway(node, quotas, config.site)
    app = create_app(node, quotas, config.site, read_runtime(config.runtime))
    http = HttpServer(app, gateway.new_connection, config.limits.hello_seconds)
    metrics.CONNECTIONS.set_function(lambda: gateway.connections)
    metrics.ROOMS.set_function(lambda: len(node.rooms))
    metrics.STORE_UP.set_function(lambda: store.ready)
    opening = asyncio.create_task(store.open())
    try:
        # Wait briefly for the store, so that the first clients are not told that it is unavailable.
        await asyncio.wait([opening], timeout=0.5)
        await http.start(listener)
        await asyncio.wait([opening, stop], return_when=asyncio.FIRST_COMPLETED)
        if opening.done():
            opening.result()
            node.start()
            cpus.start()
            context.spawn(GarbageCollector(lambda: gateway.connections).run())
            context.spawn(gateway.follow_aliases())
            context.spawn(census.keep_reporting(node, quotas))
            log.info("ready", version=VERSION, url=local_url(listener), store=str(config.store))
            on_ready()
            await stop
        log.info("draining", connections=gateway.connections, rooms=len(node.rooms))
        await _drain(http, gateway, node)
    finally:
        opening.cancel()
        gateway.abort_all()
        await node.close()
        await cpus.close()
        await _within(0.5, store.close())
    log.info("stopped")


async def _drain(http: HttpServer, gateway: Gateway, node: Node) -> None:
    """The steps' limits, with that for closing the store, add up to less than 5 s."""
    watched = node.begin_drain()
    http_stopped = asyncio.create_task(http.stop())
    await _within(2.6, gateway.close_all())
    await _within(
        1.2, asyncio.gather(node.finish_drain(watched), gateway.wait_closed(), http_stopped)
    )


async def _within(seconds: float, work: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(work, seconds)


def _stop_signal(parent: int | None) -> asyncio.Future[None]:
    loop = asyncio.get_running_loop()
    stop = loop.create_future()

    def ask_to_stop() -> None:
        if parent is not None:
            loop.remove_reader(parent)
        if not stop.done():
            stop.set_result(None)

    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(ask_to_stop))
        else:
            loop.add_signal_handler(number, ask_to_stop)
    if parent is not None:
        loop.add_reader(parent, ask_to_stop)
    return stop


def _run(work: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(work)
    else:
        import uvloop

        uvloop.run(work)
