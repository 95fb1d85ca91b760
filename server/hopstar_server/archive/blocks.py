"""Whom each player keeps away from."""

from sqlalchemy import Connection, delete, func, select

from hopstar_protocol.errors import Refusal
from hopstar_protocol.safety import Blocked
from hopstar_server.archive import players, rights
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.games import current_ids
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.safety import blocks

BLOCKS = 200


@writes
def add(db: Connection, asker: Asker, other: str, name: str | None, now: int) -> None:
    player, other = players.player_of(db, asker), current_ids(db, [other])[other]
    if other == player:
        raise Refusal("bad_request", "`player` must be somebody else.")
    others = select(func.count()).where(blocks.c.player == player, blocks.c.other != other)
    if db.execute(others).scalar_one() >= BLOCKS:
        message = f"A player may block {BLOCKS} others. Unblock one first."
        raise Refusal("not_allowed", message, "too_many_blocks")
    row = {"player": player, "other": other, "name": name, "blocked_at": now}
    upsert(db, blocks, [row], overwrite=False)
    rights.touch(db, (player, other), now)


@writes
def remove(db: Connection, asker: Asker, other: str, now: int) -> None:
    player, other = players.player_of(db, asker), current_ids(db, [other])[other]
    if db.execute(delete(blocks).filter_by(player=player, other=other)).rowcount:
        rights.touch(db, (player, other), now)


@reads
def listed(db: Connection, asker: Asker) -> tuple[Blocked, ...]:
    theirs = select(blocks.c.other, blocks.c.name).filter_by(player=players.player_of(db, asker))
    return tuple(Blocked(*row) for row in db.execute(theirs.order_by(blocks.c.blocked_at.desc())))
