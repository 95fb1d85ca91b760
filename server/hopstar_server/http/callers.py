"""The caller behind an HTTP request."""

import msgspec
from starlette.requests import Request

from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import Token
from hopstar_server.features import players, quotas
from hopstar_server.features.caller import Caller
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.site import Site, client_address


class Callers:
    """`cost` is how many of a socket's plain requests this one counts as."""

    def __init__(self, node: Node, quotas: Quotas, site: Site) -> None:
        self._node = node
        self._quotas = quotas
        self._site = site

    def visitor(self, request: Request, cost: float) -> Caller:
        """Somebody with no token. Those at one address share what a player may do."""
        peer = request.client.host if request.client else "0.0.0.0"
        forwarded = request.headers.getlist("X-Forwarded-For")
        address = request.state.address = client_address(peer, forwarded, self._site.proxies)
        quotas.take(self._quotas.requests[address], "requests", cost)
        # No token has a space, so this is no player's identity.
        return Caller(self._node, self._quotas, Identity(f"visitor {address}"), address)

    async def player(self, request: Request, cost: float) -> Caller:
        """The player whose token is in the `Authorization` header."""
        caller = self.visitor(request, cost)
        try:
            token = msgspec.convert(bearer(request), Token)
        except msgspec.ValidationError:
            message = "Give a player's token, as `Authorization: Bearer TOKEN`."
            raise Refusal("not_allowed", message, "no_token") from None
        caller.identity = await players.identify(self._node, token)
        caller.require("play")
        return caller

    async def reader(self, request: Request, cost: float) -> Caller:
        """A player if the request has a token, which a club's or a locked table needs."""
        # A proxy's own password may come in the same header.
        if request.headers.get("Authorization", "").lower().startswith("bearer"):
            return await self.player(request, cost)
        return self.visitor(request, cost)


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
