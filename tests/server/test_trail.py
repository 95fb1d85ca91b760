"""A page of the docs names the files that a move passes through, and this holds it to them."""

import asyncio
import re
import socket
import sys
from pathlib import Path

import hopstar_server
from hopstar_server.features.quotas import Quotas
from hopstar_server.http.app import create_app
from hopstar_server.http.server import HttpServer
from hopstar_server.limits import Limits
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.node import Node
from hopstar_server.site import Site
from hopstar_server.store.redis.store import RedisStore
from hopstar_server.store.redis.url import parse_url
from hopstar_server.ws.gateway import Gateway
from tests.support.duel import Duel
from tests.support.entries import HOUR
from tests.support.paths import DOCS
from tests.support.ports import HOST
from tests.support.wire import Wire

SERVER = Path(hopstar_server.__file__).parent


async def files_run_by_a_move(duel):
    request, files = duel.next_move(), set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        await duel.send(request)
    finally:
        sys.setprofile(None)
    paths = (Path(file) for file in files if file.startswith(str(SERVER)))
    return {path.relative_to(SERVER).as_posix() for path in paths}


async def test_a_move_passes_through_the_files_of_its_trail(redis_server):
    store, limits = RedisStore(parse_url(redis_server.url)), Limits()
    await store.open()
    node = Node(Context(store, None, limits, Lifetimes(HOUR, HOUR, HOUR)))
    parts = node, Quotas(limits), Site()
    app, gateway = create_app(*parts), Gateway(*parts)
    http = HttpServer(app, gateway.new_connection, limits.hello_seconds)
    await http.start(listener := socket.create_server((HOST, 0)))
    url = f"ws://{HOST}:{listener.getsockname()[1]}/ws"
    async with await Wire.open(url) as ann, await Wire.open(url) as ben:
        await asyncio.gather(ann.hello(), ben.hello())
        duel = await Duel.begin(ann, ben, moves=2)
        # Upkeep runs beside some moves, but not beside all.
        traced = set.intersection(*[await files_run_by_a_move(duel) for _ in range(30)])
    await http.stop()
    await node.close()
    await store.close()

    page = (DOCS / "contributors/move.md").read_text(encoding="utf-8")
    assert traced == set(re.findall(r"\]\(\.\./\.\./server/hopstar_server/([\w/]+\.py)\)", page))
