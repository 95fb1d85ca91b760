"""Web Push: which endpoints may be written to, and writing to one.

The libraries are slow to import, so the functions that use them run in the archive's process.
"""

import base64
import re
from collections.abc import Iterable
from typing import Literal

from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import Subscription

Outcome = Literal["sent", "dead", "failed"]

# Those of Chrome, Firefox, Safari and Edge. The match is on the text, up to the path, so that no
# difference between two parsers of URLs can lead anywhere else.
_KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
    r"(:443)?/"
)
_AUTH_BYTES = 16
_TIMEOUT_SECONDS = 10
_DEAD = 404, 410


def is_allowed(endpoint: str, origins: Iterable[str]) -> bool:
    added = tuple(f"{origin}/" for origin in origins)
    return bool(_KNOWN_SERVICES.match(endpoint)) or endpoint.startswith(added)


def require_keys(subscription: Subscription) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _bytes(subscription.p256dh))
        if len(_bytes(subscription.auth)) != _AUTH_BYTES:
            raise ValueError
    except ValueError:
        message = (
            f"`p256dh` must be a P-256 public key and `auth` {_AUTH_BYTES} bytes, in base64url."
        )
        raise Refusal("bad_request", message) from None


def public_key(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid, b64urlencode  # type: ignore[import-untyped]

    key = Vapid.from_string(private_key).public_key
    return str(b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def send(to: Subscription, private_key: str, data: bytes, topic: str, ttl_seconds: int) -> Outcome:
    """A later message with the same `topic` replaces one that has not been delivered yet."""
    import requests  # type: ignore[import-untyped,unused-ignore]
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush  # type: ignore[import-untyped,unused-ignore]

    # A service wants to know whom it could contact about the sender.
    named = to.site and "." in to.site
    contact = f"https://{to.site}" if named else "mailto:hopstar@example.org"
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                data.decode(),
                Vapid.from_string(private_key),
                {"sub": contact},
                timeout=_TIMEOUT_SECONDS,
                ttl=ttl_seconds,
                headers={"Topic": topic, "Urgency": "high"},
                requests_session=session,
            )
        except WebPushException as error:
            is_dead = error.response is not None and error.response.status_code in _DEAD
            return "dead" if is_dead else "failed"
        except requests.RequestException:
            return "failed"
    return "sent"


def _bytes(key: str) -> bytes:
    return base64.urlsafe_b64decode(key + "==")
