"""The shipped Caddyfile, run by a real Caddy in front of two real nodes."""

import asyncio
import contextlib
import http.client
import ssl

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.fetching import Page, fetch
from tests.support.paths import ROOT
from tests.support.ports import HOST, free_port
from tests.support.process import Process
from tests.support.server import environment
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually
from tests.support.wire import Wire

CADDYFILE = ROOT / "deploy/Caddyfile"
# These keep Caddy on loopback, away from any certificate authority and the system's trust store.
CONFINED = f"""{{
    admin off
    persist_config off
    default_bind {HOST}
    local_certs
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
import "{CADDYFILE}"
"""


@pytest.fixture
def nodes(start_server, redis_server):
    flags = "--redis", redis_server.url, "--trusted-proxy", HOST, "--limit=new_rooms_per_hour=1"
    nodes = [start_server(*flags, "--cpu-workers=1", wait=False) for _ in range(2)]
    for node in nodes:
        node.wait_until(node.ready)
    return nodes


@pytest.fixture
def start_caddy(nodes, cleanup, tmp_path):
    def start(site):
        (config := tmp_path / "Caddyfile").write_text(CONFINED)
        settings = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)) | {
            "HOPSTAR_SITE": site,
            "HOPSTAR_NODES": " ".join(f"{HOST}:{node.port}" for node in nodes),
        }
        caddy = Process(["caddy", "run", "--config", str(config)], environment(settings))
        cleanup.enter_context(caddy)
        caddy.wait_until(lambda: "serving initial configuration" in caddy.output())
        return caddy

    return start


async def test_a_game_over_tls_goes_on_when_a_node_is_killed(nodes, start_caddy, tmp_path):
    site = f"{HOST}:{free_port()}"
    caddy = start_caddy(f"https://{site}")
    caddy.wait_until(lambda: "certificate obtained successfully" in caddy.output())
    trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")

    async def connect(**hello):
        wire = await Wire.open(f"wss://{site}/ws", ssl=trust, origin=f"https://{site}")
        await wire.hello(**hello)
        return wire

    async def first_connection():
        with contextlib.suppress(OSError):  # Caddy loads the certificate after it has logged it.
            return await connect()

    players = [await eventually(first_connection), await connect()]
    room = await open_room(players[0])
    await players[1].ok("join", room=room)
    for player in players:
        await take_turn(player, room)

    def over_tls(method, path, body=None):
        with contextlib.closing(http.client.HTTPSConnection(site, context=trust)) as connection:
            connection.request(method, path, body)
            response = connection.getresponse()
            return Page(response.status, response.headers, response.read())

    picture = f"/api/games/{room}.png"
    assert f"https://{site}{picture}".encode() in over_tls("GET", f"/r/{room}").body
    assert "Secure" in over_tls("PUT", "/session", '{"profiles": []}').headers["Set-Cookie"]
    assert [over_tls("GET", picture).status for _ in nodes] == [200, 200]

    nodes[0].kill()
    # Caddy still has connections to it that it has kept alive.
    assert {over_tls("GET", path).status for path in ("/", picture) for _ in nodes} == {200}
    assert await eventually(lambda: [p for p in players if p.socket.close_code is not None])
    for ply, old in enumerate(players, start=2):
        async with old, await connect(token=old.token) as player:
            await player.ok("watch", room=room)
            assert (await take_turn(player, room))["ply"] == ply


async def test_with_no_domain_it_serves_the_page_and_a_client_cannot_pick_its_address(start_caddy):
    port = free_port()
    start_caddy(f":{port}")
    page = fetch(port, "/r/K7MQ2XW9BD", Host="living-room.example")
    assert page.status == 200
    assert "ws://living-room.example" in page.headers["Content-Security-Policy"]

    url, replies = f"ws://{HOST}:{port}/ws", []
    for number in range(3):
        headers = {"X-Forwarded-For": f"203.0.113.{number}"}
        async with await Wire.open(url, additional_headers=headers) as wire:
            await wire.hello()
            replies.append((await wire.ask("create", game="diamond", seats=["me"])).get("reason"))
    assert replies == [None, None, "new_rooms"]
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(url, origin="https://other.example")


async def test_sockets_that_name_a_room_share_a_node_until_it_dies(nodes, start_caddy):
    port = free_port()
    start_caddy(f":{port}")

    async def connect(query):
        wire = await Wire.open(f"ws://{HOST}:{port}/ws?refusal=close&{query}")
        await wire.hello()
        return wire

    async with await connect("") as host:
        room = await open_room(host)
    watchers = [await connect(f"room={room}") for _ in range(6)]
    nodes[0].kill()
    for _ in nodes:
        async with await connect(f"room={room}") as returning:
            await returning.ok("watch", room=room)
    fates = await asyncio.gather(*(wire.ask("ping") for wire in watchers), return_exceptions=True)
    assert len({isinstance(fate, Exception) for fate in fates}) == 1
