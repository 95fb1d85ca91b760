"""Passwords and certificates for Redis, and players' tokens."""

import json
import re
import subprocess

import pytest

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.store import RedisStore
from hopstar_server.store.redis.url import parse_url
from tests.support.duel import Duel, snapshot
from tests.support.ports import HOST, free_port
from tests.support.redis import RedisServer
from tests.support.topologies import call
from tests.support.waiting import eventually

RIGHTS = "~hopstar:* &hopstar:* +@all -@dangerous +info"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """A Redis that wants a password and, on its TLS port, a certificate."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-subj", "/CN=redis", "-addext", f"subjectAltName=IP:{HOST}"
    command = [*request.split(), *names, "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    config = (
        f"requirepass default-secret\nuser hopstar on >p@ss/word {RIGHTS}\ntls-port {port}\n"
        f"tls-cert-file {certificate}\ntls-key-file {key}\ntls-ca-cert-file {certificate}"
    )
    with RedisServer(folder, config=config) as redis:
        redis.tls_url = f"rediss://hopstar:p%40ss%2Fword@{HOST}:{port}/2"
        redis.files = f"?ssl_ca_certs={certificate}&ssl_certfile={certificate}&ssl_keyfile={key}"
        yield redis


async def open_and_close(url):
    store = RedisStore(parse_url(url))
    try:
        await store.open()
        return store.ready
    finally:
        await store.close()


async def test_a_game_is_played_over_tls_as_a_user_with_the_documented_rights(
    locked, start_server, start_duel
):
    def ask(*command):
        return call(locked, *command, password="default-secret")

    node = start_server("--redis", locked.tls_url + locked.files)
    duel = await start_duel(node, node, public=True)
    await duel.mover.ok("say", room=duel.room, phrase="hello")
    await duel.mover.ok("match", game="diamond")
    await eventually(lambda: ask("PUBSUB", "SHARDCHANNELS", "*:hints"))
    await duel.mover.ok("lobby")
    assert b"db2:" in ask("INFO", "keyspace")
    assert ask("ACL", "LOG") == []
    assert not re.search("ss/word|ss%2Fword", node.output())
    ask("ACL", "LOG", "RESET")


async def test_the_default_user_s_password_works_and_wrong_ones_are_named(locked):
    assert await open_and_close(locked.url.replace("//", "//:default-secret@"))
    for login in ("", ":wrong@", "hopstar:wrong@", "nobody:default-secret@"):
        with pytest.raises(StartupError, match="refuses the user name or password"):
            await open_and_close(locked.url.replace("//", f"//{login}"))
    call(locked, "ACL", "LOG", "RESET", password="default-secret")


async def test_a_certificate_that_is_not_trusted_or_names_another_host_is_refused(locked):
    for url in (locked.tls_url, locked.tls_url.replace(HOST, "localhost") + locked.files):
        with pytest.raises(StartupError, match="certificate verify failed"):
            await open_and_close(url)


@pytest.mark.parametrize("store", ["redis", "sqlite"])
async def test_nothing_that_is_stored_shown_or_logged_is_a_token_or_gains_a_seat(
    request, store, tmp_path, start_server, open_wire
):
    if store == "redis":
        site = request.getfixturevalue("site")
        node, folder = site.a, site.redis.directory
    else:
        node, folder = start_server("--data", tmp_path, "--no-rate-limits"), tmp_path
    earlier = len(node.output()) if store == "redis" else 0
    ann, ben, onlooker = [await open_wire(node, name=name) for name in ("Ann", "Ben", "Eve")]
    await onlooker.ok("lobby")
    duel = await Duel.begin(ann, ben, public=True)
    await onlooker.ok("watch", room=duel.room)
    await duel.play(2)
    key = (await ann.ok("handover", room=duel.room))["key"]
    await ben.ok("say", room=duel.room, phrase="hello")
    await ben.ask("hello", token=ben.token + " \n")
    await onlooker.ok("export", room=duel.room)
    await onlooker.until("chat")
    await eventually(lambda: duel.room in str(onlooker.all("listings")))

    shown = json.dumps(onlooker.received[1:]) + node.output()[earlier:]
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert ann.player in shown
    assert ann.player.encode() in stored
    requests = [reply["id"] for wire in (ann, ben) for reply in wire.all("ok")]
    for secret in (ann.token, ben.token, key, *requests):
        assert secret not in shown
        assert secret.encode() not in stored

    seats = (await snapshot(ann, duel.room))["seats"]
    for word in set(re.findall(r"[\w-]{16,}", shown)):
        await onlooker.hello(token=word)
        assert (await onlooker.ask("move", **duel.next_move()))["reason"] == "not_seated"
        assert (await onlooker.ask("join", room=duel.room, key=word))["reason"] == "bad_key"
    assert (await snapshot(ann, duel.room))["seats"] == seats
