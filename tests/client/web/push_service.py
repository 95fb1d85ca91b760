"""A push service on loopback, and a page's subscription to it."""

import base64
import json
import secrets
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.ports import HOST

# The browser's own subscription would be at its maker's push service.
_SCRIPT = """
    window.prompts = 0;
    Object.defineProperty(Notification, "permission", {
        get: () => localStorage.permission ?? "default",
    });
    Notification.requestPermission = async () => {
        prompts += navigator.userActivation.isActive ? 1 : 100;
        return (localStorage.permission = "granted");
    };
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
        if (key.length !== 65) throw new Error("That is no P-256 key");
        return { toJSON: () => (%s) };
    };
"""


class PushService:
    """`received` has each message, decrypted. `script` makes a page subscribe here."""

    def __init__(self) -> None:
        key, auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        received = self.received = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                received.append(http_ece.decrypt(body, private_key=key, auth_secret=auth).decode())
                self.send_response(201)
                self.end_headers()

        self._server = ThreadingHTTPServer((HOST, 0), Handler)
        self.origin = f"http://{HOST}:{self._server.server_port}"
        public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(public), "auth": _text(auth)}
        self.script = _SCRIPT % json.dumps({"endpoint": f"{self.origin}/phone", "keys": keys})

    def __enter__(self):
        Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
