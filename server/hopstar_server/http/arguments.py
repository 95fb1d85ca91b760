"""A route's path and query, read as one of the protocol's requests, under the same limits."""

from typing import TypeVar

import msgspec
from starlette.requests import Request

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal

Kind = TypeVar("Kind", bound=requests.Request)


def read(kind: type[Kind], request: Request) -> Kind:
    """Unknown parameters are ignored, as messengers add their own to a link."""
    fields = {**request.query_params, **request.path_params, "id": "http"}
    fields.pop("type", None)
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", str(error).replace("`$.", "`")[:300]) from None
