"""What a table's game means for its tournament. It is saved in the same transaction as the game."""

from collections.abc import Sequence

from sqlalchemy import Connection

from hopstar_server.archive.rows import Game


def record(db: Connection, games: Sequence[Game]) -> None:
    pass
