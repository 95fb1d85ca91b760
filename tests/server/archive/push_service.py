"""A Web Push service on loopback, which checks each message's signature and decrypts it."""

import base64
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.ports import HOST
from tests.support.waiting import eventually


def to_text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def to_bytes(text):
    return base64.urlsafe_b64decode(text + "==")


class Phone:
    """A subscription. It answers with `status`, and `messages` has all that was sent to it."""

    def __init__(self, origin, server_key):
        self.path = f"/{secrets.token_hex(8)}"
        self.status, self.headers, self.messages = 201, {}, []
        self._origin, self._server_key = origin, server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": to_text(point), "auth": to_text(self._auth)}
        self.subscription = {"endpoint": origin + self.path, **keys}

    async def bodies(self, count):
        await eventually(lambda: len(self.messages) >= count)
        return [message["body"] for message in self.messages]

    def receive(self, headers, body):
        token, key = (part.partition("=")[2] for part in headers["Authorization"].split(","))
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(to_bytes(signature)[start : start + 32]) for start in (0, 32))
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), to_bytes(key))
        sender.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        assert key == self._server_key
        assert json.loads(to_bytes(signed.split(".")[1]))["aud"] == self._origin
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.messages.append(json.loads(plain))


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.origin = f"http://{HOST}:{self.server_port}"
        self.phones = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    async def new_phone(self, wire):
        phone = Phone(self.origin, (await wire.ok("push_key"))["key"])
        self.phones[phone.path] = phone
        return phone

    async def subscribe(self, wire, **fields):
        phone = await self.new_phone(wire)
        await wire.ok("subscribe", **phone.subscription, **fields)
        return phone


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[self.path]
        status = phone.status
        phone.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **phone.headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
