"""A private authority like Redis's own test one, and the mistakes that TLS invites."""

import ssl
import subprocess

import pytest

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import EMPTY
from tests.support.entries import HOUR, entry
from tests.support.ports import HOST, free_port
from tests.support.redis import RedisServer

RELAXED = "ssl_exclude_verify_flags=VERIFY_X509_STRICT"


@pytest.fixture(autouse=True)
def strict_checks(monkeypatch):
    """As Python makes them from 3.13 on."""
    create = ssl.create_default_context

    def create_strict():
        context = create()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict)


def certify(folder, name, *options):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-subj", f"/CN={name}", "-out", f"{name}.pem", "-keyout", f"{name}.key"
    command = [*request.split(), *names, *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return f"ssl_certfile={folder}/{name}.pem&ssl_keyfile={folder}/{name}.key"


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """It wants a client certificate. Strict checks refuse its authority, which has no key usage."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    stranger = certify(folder, "stranger")
    certify(folder, "ca")
    signed = "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", f"subjectAltName=IP:{HOST}"
    client = certify(folder, "redis", *signed, "-addext", "basicConstraints=CA:FALSE")
    config = (
        f"tls-port {port}\ntls-cert-file {folder}/redis.pem\n"
        f"tls-key-file {folder}/redis.key\ntls-ca-cert-file {folder}/ca.pem"
    )
    with RedisServer(folder, config=config) as redis:
        redis.address = f"{HOST}:{port}"
        redis.tls_url = f"rediss://{redis.address}?ssl_ca_certs={folder}/ca.pem"
        redis.client, redis.stranger = client, stranger
        yield redis


async def test_a_strict_refusal_names_the_option_that_ends_it(private, open_store, room):
    for url in (private.tls_url, f"{private.tls_url}&{private.client}"):
        with pytest.raises(StartupError, match=f"key usage.*Add {RELAXED}"):
            await open_store(url)
    store = await open_store(f"{private.tls_url}&{private.client}&{RELAXED}")
    assert await store.log.append(room, EMPTY, [entry("a")], HOUR)


@pytest.mark.parametrize("excluded", ["VERIFY_DEFAULT", ",".join(ssl.VerifyFlags.__members__)])
async def test_the_chain_and_the_host_name_are_always_checked(private, open_store, excluded):
    mistakes = {
        private.tls_url.replace("ca.pem", "stranger.pem"): "self.signed certificate in",
        private.tls_url.replace(HOST, "localhost"): "Hostname mismatch",
    }
    for url, cause in mistakes.items():
        with pytest.raises(StartupError, match=cause) as raised:
            await open_store(f"{url}&{private.client}&ssl_exclude_verify_flags={excluded}")
        assert RELAXED not in str(raised.value)


async def test_a_dropped_connection_gets_its_likely_cause(private, begin_opening):
    mistakes = {
        f"{private.tls_url}&{RELAXED}": "wants a client certificate: give ssl_certfile",
        f"{private.tls_url}&{RELAXED}&{private.stranger}": "not trust the client certificate",
        f"redis://{private.address}": "begin the URL with rediss.",
        private.url.replace("redis", "rediss"): "with redis instead of rediss",
    }
    for url, hint in mistakes.items():
        _, cause = await begin_opening(url)
        assert hint in cause


async def test_a_closed_port_is_not_blamed_on_a_certificate(begin_opening):
    _, cause = await begin_opening(f"rediss://{HOST}:{free_port()}")
    assert "certificate" not in cause
