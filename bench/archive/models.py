"""A few real games' rows, for the filling to copy."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import uvloop

from bench.archive.rig import rig
from bench.databases import ArchiveSite, DatabaseKind
from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from tests.support.waiting import eventually_sync

Row = dict[str, Any]

_GAMES = (
    ("diamond", ("me", "open")),
    ("diamond", ("me", "open", "open")),
    ("diamond", ("me", "cpu:easy")),
    ("nim357", ("me", "open")),
)


class Model(NamedTuple):
    game: Row
    members: list[Row]
    log: bytes


def play_models(folder: Path, tokens: Sequence[str]) -> tuple[list[Model], list[str]]:
    """The games, as a node has archived them, and the id of each token's player."""
    site = ArchiveSite(folder / "data")
    with rig(DatabaseKind.SQLITE, site) as servers:
        players = uvloop.run(_play(servers.node.url, tokens))
        with site.connect() as db:
            eventually_sync(lambda: len(_rows(db, "logs")) == len(_GAMES))
            logs = {row["room"]: row["log"] for row in _rows(db, "logs")}
            games, members = _rows(db, "games ORDER BY opened_at"), _rows(db, "members")
    models = [
        Model(game, [one for one in members if one["room"] == game["room"]], logs[game["room"]])
        for game in games
    ]
    return models, players


async def _play(url: str, tokens: Sequence[str]) -> list[str]:
    """Strangers play, so that no id in a model is also one that replaces it."""
    clients = [await Client(url, name="Somebody").connect() for _ in range(3)]
    try:
        for game, seats in _GAMES:
            host, *guests = clients[: 1 + seats.count("open")]
            room = await host.create(game, seats, cpu_pace_ms=0)
            rooms = [room, *[await guest.join(room.code) for guest in guests]]
            await asyncio.gather(*map(_take_turns, rooms))
        # The reply shows that the archive's tables are there.
        await clients[0].opponents()
        clients += [await Client(url, token=token).connect() for token in tokens]
        return [client.player for client in clients[-len(tokens) :]]
    finally:
        for client in clients:
            await client.close()


async def _take_turns(room: Room) -> None:
    async for state in room.turns():
        game = new_game(state.game, state.options, state.position)
        await room.move(choose_move(game, "easy", seed=1), at=state)


def _rows(db: Any, source: str) -> list[Row]:
    found = db.execute(f"SELECT * FROM {source}")
    names = [column[0] for column in found.description]
    return [dict(zip(names, row, strict=True)) for row in found]
