"""Hopstar's wire protocol: typed messages, the two encodings, error codes and size limits.

`docs/clients/protocol.md` is the reference.
"""

from hopstar_protocol import (
    clubs,
    events,
    history,
    notices,
    players,
    puzzles,
    ratings,
    replies,
    safety,
    tournaments,
    values,
)
from hopstar_protocol.errors import Refusal

__all__ = [
    "Refusal",
    "clubs",
    "events",
    "history",
    "notices",
    "players",
    "puzzles",
    "ratings",
    "replies",
    "safety",
    "tournaments",
    "values",
]
