"""The two encodings of the same maps, and the checks on what a client sends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from hopstar_protocol import limits
from hopstar_protocol.errors import Refusal
from hopstar_protocol.messages import AnyRequest
from hopstar_protocol.requests import Request

_REQUESTS: dict[object, type[Request]] = {
    kind.__struct_config__.tag: kind for kind in get_args(AnyRequest)
}
_CONTAINERS = frozenset((dict, list))
_TOO_DEEP = f"The message is nested more than {limits.NESTING} deep."


@dataclass(frozen=True, slots=True, eq=False)
class Encoding:
    subprotocol: str
    binary: bool
    encode: Callable[[object], bytes]
    _decode: Callable[[bytes], object]

    def decode(self, data: bytes | str) -> dict[str, Any]:
        """The map in a message, or a `bad_request`."""
        try:
            fields = self._decode(data.encode() if isinstance(data, str) else data)
        except RecursionError:
            raise Refusal("bad_request", _TOO_DEEP) from None
        # Besides its own errors, msgspec lets out those of bad text, keys and timestamps.
        except (msgspec.MsgspecError, ValueError, TypeError, OverflowError) as error:
            message = f"The message is not {self.subprotocol}: {error}"
            raise Refusal("bad_request", message) from None
        if not isinstance(fields, dict):
            raise Refusal("bad_request", "A message must be a map.")
        return fields


MSGPACK = Encoding(
    "hopstar.v1.msgpack", True, msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode
)
JSON = Encoding(
    "hopstar.v1.json", False, msgspec.json.Encoder().encode, msgspec.json.Decoder().decode
)
ENCODINGS = {encoding.subprotocol: encoding for encoding in (MSGPACK, JSON)}


def request_id(fields: dict[str, Any]) -> str | None:
    """The id to reply to, even when the rest of the request is wrong."""
    found = fields.get("id")
    return found if isinstance(found, str) and len(found) <= limits.ID_LENGTH else None


def read_request(fields: dict[str, Any]) -> Request:
    """The typed request in a decoded map, or a `bad_request` that names the field."""
    if _deeper_than(limits.NESTING, fields):
        raise Refusal("bad_request", _TOO_DEEP)
    name = fields.get("type")
    kind = _REQUESTS.get(name) if isinstance(name, str) else None
    if kind is None:
        raise Refusal("bad_request", f"`type` must be one of {', '.join(map(str, _REQUESTS))}.")
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", str(error).replace("`$.", "`")[:300]) from None


def _deeper_than(depth: int, container: dict[Any, Any] | list[Any]) -> bool:
    if depth == 0:
        return True
    values = container.values() if isinstance(container, dict) else container
    return not _CONTAINERS.isdisjoint(map(type, values)) and any(
        type(value) in _CONTAINERS and _deeper_than(depth - 1, value) for value in values
    )
