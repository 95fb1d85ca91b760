"""The routes of the operator's page. They are its own, and no public interface.

Each is a POST of JSON, so that no name or reason is in an address, which proxies log.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hopstar_protocol.encoding import JSON
from hopstar_server.features.operator import requests
from hopstar_server.features.operator.desk import Desk
from hopstar_server.http import arguments
from hopstar_server.http.callers import Callers, bearer

_COST = 5
# The longest list of words, twice over. A body is read only once the secret has been checked.
_BODY_BYTES = 1024 * 1024
_HEADERS = {"Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin"}

_UseCase = Callable[[Desk, Any], Awaitable[object]]

USE_CASES: dict[str, tuple[type, _UseCase]] = {
    "counts": (requests.Counts, Desk.counts),
    "reports": (requests.Reports, Desk.reports),
    "mark": (requests.Mark, Desk.mark),
    "feedback": (requests.Nothing, Desk.feedback),
    "find": (requests.Find, Desk.find),
    "close": (requests.Close, Desk.close),
    "bans": (requests.Nothing, Desk.bans),
    "ban": (requests.Ban, Desk.ban),
    "lift": (requests.Lift, Desk.lift),
    "settings": (requests.Nothing, Desk.settings),
    "switch": (requests.Switch, Desk.switch),
    "words": (requests.Words, Desk.words),
    "invitations": (requests.Nothing, Desk.invitations),
    "invite": (requests.Invite, Desk.invite),
    "revoke": (requests.Revoke, Desk.revoke),
    "audit": (requests.Page, Desk.audit),
}


def routes(callers: Callers) -> list[Route]:
    return [
        Route(
            f"/operator/{name}",
            partial(_serve, callers, kind, use_case),
            methods=["POST"],
            max_body_size=_BODY_BYTES,
        )
        for name, (kind, use_case) in USE_CASES.items()
    ]


async def _serve(callers: Callers, kind: type, use_case: _UseCase, request: Request) -> Response:
    desk = await Desk.open(callers.visitor(request, _COST), bearer(request))
    result = await use_case(desk, await arguments.read_body(kind, request))
    return Response(JSON.encode(result), headers=_HEADERS, media_type="application/json")
