"""All that is derived from a player's token. The token itself is never stored or logged."""

import base64
import copy
import hashlib
import hmac
import secrets

from hopstar_protocol.codes import make_code
from hopstar_protocol.requests import Request
from hopstar_server.rights import Rights
from hopstar_server.room.environment import Person


class Identity:
    """`device` is the token's own id, which is also its player's until it is linked to another."""

    __slots__ = ("_secret", "_token", "device", "person", "player")

    def __init__(self, token: str, name: str | None = None, bot: bool = False) -> None:
        self._token = token.encode()
        self._secret = hashlib.sha256(b"hopstar requests\0" + self._token).digest()
        self.device = _text(hashlib.sha256(b"hopstar player\0" + self._token).digest())
        self.player = self.device
        self.person = Person(self.player, name, bot)

    @property
    def former(self) -> tuple[str, ...]:
        return self.person.former

    def with_rights(self, rights: Rights) -> "Identity":
        granted = copy.copy(self)
        granted.person = self.person._replace(rights=rights)
        return granted

    def with_alias(self, alias: str | None) -> "Identity":
        """`alias` is as the store has it: the player's id, and then the former ones."""
        linked = copy.copy(self)
        linked.player, *former = (alias or self.device).split()
        linked.person = self.person._replace(player=linked.player, former=tuple(former))
        return linked

    def request_key(self, request: Request) -> bytes:
        """What a log keeps to recognise this request when it comes again."""
        # Keyed BLAKE2, as this runs for every move and HMAC takes five times as long.
        name = f"{request.__struct_config__.tag}\0{request.id}".encode()
        return hashlib.blake2s(name, digest_size=16, key=self._secret).digest()

    def room_code(self, request: Request, attempt: int) -> str:
        """The same for a repeated request, so that it finds its own room with no index."""
        return make_code(self._derive(f"room {attempt}", request.id))

    def secret_for(self, request: Request, purpose: str) -> bytes:
        """Bytes that nobody else can foresee, and that are the same for a repeated request."""
        return self._derive(f"{request.__struct_config__.tag} {purpose}", request.id)

    def handover_key(self, request: Request) -> str:
        return _text(self._derive("handover key", request.id))

    def _derive(self, purpose: str, request_id: str) -> bytes:
        return hmac.digest(self._token, f"{purpose}\0{request_id}".encode(), "sha256")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _text(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest[:15]).decode()
