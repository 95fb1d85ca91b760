"""A route's path and query, or its body, read as a typed request with its limits."""

from typing import TypeVar

import msgspec
from starlette.requests import Request

from hopstar_protocol.encoding import JSON
from hopstar_protocol.errors import Refusal

Kind = TypeVar("Kind")


def read(kind: type[Kind], request: Request) -> Kind:
    """Unknown parameters are ignored, as messengers add their own to a link."""
    fields = {**request.query_params, **request.path_params, "id": "http"}
    fields.pop("type", None)
    return _convert(fields, kind, strict=False)


async def read_body(kind: type[Kind], request: Request) -> Kind:
    return _convert(JSON.decode(await request.body()), kind, strict=True)


def _convert(fields: object, kind: type[Kind], strict: bool) -> Kind:
    try:
        return msgspec.convert(fields, kind, strict=strict)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", str(error).replace("`$.", "`")[:300]) from None
