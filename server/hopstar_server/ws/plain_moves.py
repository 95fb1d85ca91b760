"""Reading a move in one step. Anything else, and so every mistake, is left to `read_request`."""

from collections.abc import Callable

import msgspec

from hopstar_protocol import requests
from hopstar_protocol.encoding import JSON, MSGPACK, Encoding


class PlainMove(requests.Move, frozen=True, kw_only=True, tag="move", forbid_unknown_fields=True):
    """With no other field, it needs no check on its nesting."""


# Only in a union is `type` required.
_Either = PlainMove | requests.Ping

_READERS: dict[Encoding, Callable[[bytes], object]] = {
    MSGPACK: msgspec.msgpack.Decoder(_Either).decode,
    JSON: msgspec.json.Decoder(_Either).decode,
}


def read_move(encoding: Encoding, data: bytes) -> PlainMove | None:
    try:
        request = _READERS[encoding](data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    return request if type(request) is PlainMove else None
