"""A WebAuthn authenticator in software. A `page` is a wire with the `origin` that it came from."""

import hashlib
import json
import secrets

import cbor2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from tests.server.archive.push_service import to_text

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
