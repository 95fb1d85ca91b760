"""What the command line asked for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    """With no `room`, a new game."""

    room: str | None = None
    server: str | None = None
    token_file: Path | None = None
    watching: bool = False
    name: str | None = None
    preset: str | None = None
    seats: str | None = None
    link: str | None = None
