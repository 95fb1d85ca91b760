"""`hopstar serve` as an operator meets it: its settings, what it prints, and its logs."""

import json
import re
import subprocess
import sys
from ipaddress import IPv4Address

import pytest
import redis
import typer

from hopstar_server.cli import app, values
from hopstar_server.cli.listening import likeliest
from tests.support.fetching import metric
from tests.support.paths import DOCS
from tests.support.ports import free_port
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually
from tests.support.wire import Wire

FLAGS = {flag.opts[0]: flag for flag in typer.main.get_command(app).commands["serve"].params}


def test_every_flag_has_a_variable_and_is_in_the_help_and_the_docs(hopstar_here):
    status, shown, _ = hopstar_here("serve", "--help")
    assert status == 0
    documented = re.findall(
        r"^\| `(--[\w-]+)", (DOCS / "hosts/deploy.md").read_text(), re.MULTILINE
    )
    assert documented == list(FLAGS)
    for name, flag in FLAGS.items():
        assert flag.envvar == "HOPSTAR_" + name[2:].upper().replace("-", "_")
        assert flag.envvar in shown
    for name in (name for name in FLAGS if name.startswith("--keep-")):
        assert f"| `{name}` | {FLAGS[name].default} |" in (DOCS / "hosts/archive.md").read_text()


def test_with_no_command_it_lists_them(hopstar_here):
    assert re.search("serve.*replay.*schema", hopstar_here()[1], re.DOTALL)
    assert re.fullmatch(r"hopstar \d+\.\d+\S*\n", hopstar_here("--version")[1])


async def test_it_is_set_up_by_variables_alone(start_server, start_redis):
    store, metrics_port = start_redis("--requirepass", "hunter2"), free_port()
    settings = {
        "REDIS": store.url.replace("//", "//:hunter2@"),
        "PORT": "1",  # The flag wins.
        "PUBLIC_URL": "https://play.example",
        "ALLOW_ORIGIN": "https://a.example, https://b.example",
        "METRICS_PORT": str(metrics_port),
        "CPU_WORKERS": "1",
        "KEEP_WAITING": "1h",
        "KEEP_PLAYING": "120m",
        "KEEP_ENDED": "1d",
        "NO_RATE_LIMITS": "1",
        "LIMIT": "flood=9,rooms-per-connection=1",
    }
    server = start_server(env={f"HOPSTAR_{name}": value for name, value in settings.items()})

    def hours_left():
        with redis.Redis("127.0.0.1", store.port, password="hunter2") as client:
            (key,) = client.keys(f"*{room}*log*")
            return round(client.ttl(key) / 3600, 1)

    async with await Wire.open(server.ws_url, origin="https://b.example") as ann:
        assert (await ann.hello())["share_url"] == "https://play.example"
        room = await open_room(ann, cpu_pace_ms=60_000)
        assert hours_left() == 1
        await ann.ok("start", room=room)
        assert hours_left() == 2
        await ann.ok("resign", room=room)
        # Until the archive has the game, it is kept for longer.
        await eventually(lambda: hours_left() == 24)
        assert (await ann.ask("rematch", room=room))["reason"] == "too_many_rooms"
        assert metric(metrics_port, "hopstar_connections") == 1
    assert f"Rooms are kept in Redis at 127.0.0.1:{store.port}" in server.output()
    assert "hunter2" not in server.output()


async def test_logs_are_json_lines_with_no_secret_and_no_flood(start_server, open_wire):
    server = start_server("--limit=chat_lines_per_minute=1")
    ann = await open_wire(server, name="Annabel")
    room = await open_room(ann, "me", "me", id="secret-request-id")
    await take_turn(ann, room)
    for _ in range(20):
        await ann.ask("say", room=room, text="private words")
    assert server.terminate() == 0

    output = server.output()
    assert f"Hopstar is ready: open {server.url}\nOnly this computer can connect." in output
    logs = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert [log["event"] for log in logs] == ["ready", "limit reached", "draining", "stopped"]
    assert all(log.keys() >= {"level", "timestamp", "pid"} for log in logs)
    assert (logs[1]["cause"], logs[1]["address"]) == ("chat", "127.0.0.1")
    assert logs[2]["connections"] == 1
    for secret in (ann.token, "secret-request-id", "Annabel", "private words", room):
        assert secret not in output


@pytest.mark.parametrize(
    ("own", "best"),
    [
        ("127.0.0.1 172.17.0.1 10.8.0.2 192.168.1.20", "192.168.1.20"),
        ("172.17.0.1 203.0.113.5", "203.0.113.5"),
        ("127.0.0.1 169.254.3.4", "None"),
    ],
)
def test_invitations_use_the_address_that_phones_are_likeliest_to_reach(own, best):
    assert str(likeliest(list(map(IPv4Address, own.split())))) == best


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Play.Example:443/", "https://play.example"),
        ("http://[::1]:8765", "http://[::1]:8765"),
        ("https://ゲーム.example", "https://xn--sckyeod.example"),
    ],
)
def test_an_origin_is_kept_as_a_browser_writes_it(typed, origin):
    assert values.origin("--public-url", typed) == origin


def test_a_node_on_the_embedded_file_loads_no_heavy_library_that_it_does_not_use():
    modules = "hopstar_server.cli.running, hopstar_server.store.sqlite.store"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "websockets" in loaded
    assert not loaded & {"redis", "textual", "segno", "numba", "numpy"}
