"""A refusal as an HTTP response: a fitting status, and the protocol's `error` as the body."""

import math
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response

from hopstar_protocol.encoding import JSON
from hopstar_protocol.errors import Refusal
from hopstar_server import incidents, metrics

_STATUSES = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "not_allowed": HTTPStatus.FORBIDDEN,
    "unknown_room": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


async def refuse(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    metrics.REFUSALS.labels(refusal.code).inc()
    if refusal.code == "rate_limited":
        incidents.warn("limit reached", str(refusal.reason), address=request.state.address)
    status = _STATUSES.get(refusal.code, HTTPStatus.INTERNAL_SERVER_ERROR)
    headers = {"Cache-Control": "no-store"}
    if refusal.reason == "no_token":
        status, headers["WWW-Authenticate"] = HTTPStatus.UNAUTHORIZED, "Bearer"
    if refusal.code in ("rate_limited", "unavailable"):
        headers["Retry-After"] = str(math.ceil((refusal.retry_after_ms or 1000) / 1000))
    return Response(JSON.encode(refusal.to_error(None)), status, headers, "application/json")
