"""What becomes of a player's clubs when they are merged into another, or erased."""

from sqlalchemy import Connection


def merge(db: Connection, former: str, player: str, now: int) -> None:
    pass


def erase(db: Connection, player: str, now: int) -> None:
    pass
