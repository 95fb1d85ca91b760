"""Coming back with a passkey, made by an authenticator in software."""

import contextlib
import hashlib
import json
import secrets

import cbor2
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from tests.server.archive.playing import refusal
from tests.server.archive.push_service import to_text
from tests.support.wire import Wire

BAD_PASSKEY = "not_allowed", "bad_passkey"
PRESENT, VERIFIED, HAS_KEY = 0x01, 0x04, 0x40


class Authenticator:
    def __init__(self):
        self.id, self.key = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    async def create(self, page):
        options = (await page.ok("passkey_options", purpose="add"))["options"]
        point = self.key.public_key().public_numbers()
        key = {1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)}
        data = self._data(options["rp"]["id"], HAS_KEY) + bytes(16) + b"\0\x10" + self.id
        attestation = {"fmt": "none", "attStmt": {}, "authData": data + cbor2.dumps(key)}
        client = self._client("create", options, page.origin)
        return self._credential(clientDataJSON=client, attestationObject=cbor2.dumps(attestation))

    async def get(self, page, origin=None):
        options = (await page.ok("passkey_options", purpose="sign_in"))["options"]
        client = self._client("get", options, origin or page.origin)
        data = self._data(options["rpId"])
        signature = self.key.sign(data + hashlib.sha256(client).digest(), ec.ECDSA(hashes.SHA256()))
        return self._credential(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _data(self, site, flags=0):
        flags |= PRESENT | VERIFIED
        return hashlib.sha256(site.encode()).digest() + bytes([flags]) + bytes(4)

    def _client(self, kind, options, origin):
        fields = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": origin}
        return json.dumps(fields).encode()

    def _credential(self, **response):
        texts = {name: to_text(value) for name, value in response.items()}
        ids = dict.fromkeys(("id", "rawId"), to_text(self.id))
        return json.dumps({**ids, "type": "public-key", "response": texts})


@pytest.fixture
async def open_page(nodes):
    async with contextlib.AsyncExitStack() as stack:

        async def connect(number, host="localhost"):
            origin = f"http://{host}:{nodes[number].port}"
            wire = await Wire.open(f"ws://{host}:{nodes[number].port}/ws", origin=origin)
            await stack.enter_async_context(wire)
            await wire.hello(name="Ann")
            wire.origin = origin
            return wire

        yield connect


@pytest.fixture
async def phone(open_page):
    page = await open_page(0)
    page.keys = Authenticator()
    await page.ok("add_passkey", credential=await page.keys.create(page), device="Phone")
    return page


async def test_a_passkey_brings_a_player_back_until_it_is_removed(phone, open_page):
    new = await open_page(1)
    credential = await phone.keys.get(new)
    code = (await new.ok("use_passkey", credential=credential))["code"]
    assert refusal(await new.ask("use_passkey", credential=credential)) == BAD_PASSKEY
    assert (await new.hello(token=new.token, link=code))["player"] == phone.player

    (passkey,) = (await new.ok("account"))["passkeys"]
    assert passkey["label"] == "Phone"
    await new.ok("remove_passkey", passkey=passkey["passkey"])
    assert (
        refusal(await new.ask("use_passkey", credential=await phone.keys.get(new))) == BAD_PASSKEY
    )


async def test_anything_but_the_right_signature_is_refused(phone, open_page):
    new, other = await open_page(1), await open_page(1)
    forged = Authenticator()
    forged.id = phone.keys.id
    for credential in (
        await forged.get(new),
        await Authenticator().get(new),
        await phone.keys.get(new, origin="https://elsewhere.example"),
        await phone.keys.get(other),
        *("", "{}", "[]", "[" * 5000, '{"id": 1}', await Authenticator().create(new)),
    ):
        assert refusal(await new.ask("use_passkey", credential=credential)) == BAD_PASSKEY
    for credential in "", "null", await forged.create(new), await phone.keys.get(new):
        assert refusal(await new.ask("add_passkey", credential=credential)) == BAD_PASSKEY


async def test_a_page_at_an_ip_address_is_told_to_use_a_recovery_code(open_page):
    reply = await (await open_page(0, "127.0.0.1")).ask("passkey_options", purpose="add")
    assert refusal(reply) == ("not_allowed", "no_passkeys")
