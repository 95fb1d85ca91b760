"""Results that are kept for the next who asks, within a bound in bytes."""

from collections import OrderedDict
from collections.abc import Mapping

Fields = Mapping[str, bytes]
"""A message whose values are already encoded, so that it is cheap to pass on and to keep."""

_OVERHEAD_BYTES = 1024
"""About what Python needs for an entry, besides its values."""


def size_of(fields: Fields) -> int:
    return _OVERHEAD_BYTES + sum(map(len, fields.values()))


class Cache:
    """Drops what was used least recently."""

    def __init__(self, most_bytes: float) -> None:
        self._free = self._most_bytes = most_bytes
        self._kept: OrderedDict[bytes, Fields] = OrderedDict()

    def get(self, key: bytes) -> Fields | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def put(self, key: bytes, fields: Fields) -> None:
        if key in self._kept or size_of(fields) > self._most_bytes:
            return
        self._kept[key] = fields
        self._free -= size_of(fields)
        while self._free < 0:
            self._free += size_of(self._kept.popitem(last=False)[1])
