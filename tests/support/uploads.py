"""The fields of an `upload`, as a device would send them."""

import time
import uuid
import zlib
from collections.abc import Sequence
from typing import Any

RESIGNED = "start", "move n1-l6", "move e4-e6", "resigned 0"


def packed(steps: Sequence[str]) -> bytes:
    return zlib.compress("\n".join(steps).encode())


def played(player: str, steps: Sequence[str] = RESIGNED, **fields: Any) -> dict[str, Any]:
    """A new game that was lost to the CPU an hour ago."""
    ended_at = round(time.time() - 3600) * 1000
    times = {"started_at": ended_at - 600_000, "ended_at": ended_at}
    game = {"game": "diamond", "seats": ["me", "cpu:easy"], "steps": packed(steps)}
    return {"key": uuid.uuid4().hex, "player": player, **game, **times, **fields}
