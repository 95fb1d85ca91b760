"""The archive's tables as they are today. A change to them needs a migration, and a new sample."""

from hopstar_server.archive.tables import clubs, puzzles, ratings, safety, tournaments
from hopstar_server.archive.tables.base import metadata, settings
from hopstar_server.archive.tables.people import (
    codes,
    devices,
    erasures,
    merges,
    outbox,
    passkeys,
    rights,
    subscriptions,
)
from hopstar_server.archive.tables.play import games, logs, members

__all__ = [
    "clubs",
    "codes",
    "devices",
    "erasures",
    "games",
    "logs",
    "members",
    "merges",
    "metadata",
    "outbox",
    "passkeys",
    "puzzles",
    "ratings",
    "rights",
    "safety",
    "settings",
    "subscriptions",
    "tournaments",
]
