"""The Compose file as Compose itself reads it, and its settings on real processes."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.paths import ROOT
from tests.support.ports import HOST, free_port
from tests.support.postgres import PostgresServer
from tests.support.process import Process
from tests.support.server import environment
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def services(**settings):
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    command = [*compose, "--env-file", "/dev/null", "config", "--format", "json"]
    output = subprocess.check_output(command, cwd=ROOT, env=environment(settings))
    return json.loads(output)["services"]


def test_with_no_settings_it_serves_plain_http_and_publishes_only_the_proxy():
    found = services()
    assert {name for name, service in found.items() if service.get("ports")} == {"proxy"}
    assert found["proxy"]["environment"] == {
        "HOPSTAR_SITE": ":80",
        "HOPSTAR_NODES": "node1:8765 node2:8765",
    }
    assert found["node1"] == found["node2"]
    assert found["node1"]["environment"]["HOPSTAR_PUBLIC_URL"] == ""
    assert all(
        Path(v["source"]).is_file() for v in found["proxy"]["volumes"] if v["type"] == "bind"
    )
    redis = " ".join(found["redis"]["command"])
    assert "--appendonly yes --appendfsync always --maxmemory-policy noeviction" in redis
    assert [(v["type"], v["target"]) for v in found["redis"]["volumes"]] == [("volume", "/data")]
    kept = [(v["type"], v["target"]) for v in found["postgres"]["volumes"]]
    assert kept == [("volume", "/var/lib/postgresql/data")]


def test_a_domain_reaches_both_the_proxy_and_the_invitations():
    found = services(HOPSTAR_DOMAIN="play.example")
    assert found["proxy"]["environment"]["HOPSTAR_SITE"] == "play.example"
    assert found["node1"]["environment"]["HOPSTAR_PUBLIC_URL"] == "https://play.example"


async def test_a_node_runs_with_its_settings_and_passes_the_images_health_check(
    start_redis, start_server, open_wire
):
    found = services()
    redis = start_redis(*found["redis"]["command"][1:])
    here = {
        "HOPSTAR_REDIS": redis.url,
        "HOPSTAR_METRICS_HOST": HOST,
        "HOPSTAR_METRICS_PORT": str(free_port()),
    }
    node = start_server(env=found["node1"]["environment"] | here | {"HOPSTAR_DATABASE": ""})
    await open_room(await open_wire(node))

    check = re.search(r"^HEALTHCHECK .* CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    command = [sys.executable, *json.loads(check[1])[1:]]

    def healthy():
        env = environment({"HOPSTAR_PORT": str(node.port)})
        return subprocess.run(command, env=env, capture_output=True, check=False).returncode == 0

    assert healthy()
    redis.kill()
    node.wait_until(lambda: not healthy())


async def test_a_node_reaches_postgresql_with_any_password_and_plays_on_without_it(
    start_redis, start_server, open_wire, cleanup, tmp_path
):
    found = services(HOPSTAR_POSTGRES_PASSWORD="p@ss/w:rd #%20?'")
    image, settings = found["postgres"]["environment"], found["node1"]["environment"]
    url = urlsplit(settings["HOPSTAR_DATABASE"])
    assert (url.hostname, url.username) == ("postgres", image["POSTGRES_USER"])
    assert url.path == f"/{image['POSTGRES_DB']}"
    postgres = cleanup.enter_context(PostgresServer(tmp_path))
    here = {"HOPSTAR_REDIS": start_redis().url, "HOPSTAR_DATABASE": postgres.new_database()}
    postgres.require_password(image["POSTGRES_PASSWORD"])
    program, *flags = found["postgres"]["healthcheck"]["test"][1].split()
    check = postgres.program(program), *flags, f"--port={postgres.port}"
    with Process(list(check)) as healthy:
        assert healthy.wait() == 0

    ann = await open_wire(start_server(env=settings | here | {"HOPSTAR_METRICS_PORT": ""}))
    room = await open_room(ann, "me", "me")

    async def listed():
        return (await ann.ask("games")).get("games")

    assert [game["room"] for game in await eventually(listed)] == [room]
    postgres.stop()
    await take_turn(ann, room)
    with Process(list(check)) as healthy:
        assert healthy.wait() != 0


def test_the_image_serves_the_runtime_from_where_it_installs_it():
    text = (ROOT / "Dockerfile").read_text()
    installed = re.search(r"hopstar offline install --offline-runtime (\S+)", text)[1]
    copied = re.search(r"COPY --from=build (\S+) \1\n", text)[1]
    assert f"HOPSTAR_OFFLINE_RUNTIME={installed}\n" in text
    assert Path(installed).is_relative_to(copied)
