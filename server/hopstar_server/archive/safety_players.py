"""What becomes of a player's blocks and reports when they are merged into another, or erased."""

from sqlalchemy import Connection, delete, select, update

from hopstar_server.archive import reports, rights
from hopstar_server.archive.database import upsert
from hopstar_server.archive.tables import merges, safety
from hopstar_server.archive.tables.safety import (
    audit,
    ban_networks,
    bans,
    blocks,
    feedback,
    invited,
)


def merge(db: Connection, former: str, player: str, now: int) -> None:
    """Where both have a row, that of the player who remains is kept."""
    new = {former: player}
    moved = [
        {**row, "player": new.get(row["player"], row["player"])}
        | {"other": new.get(row["other"], row["other"])}
        for row in _take_blocks(db, former, now)
    ]
    upsert(db, blocks, [row for row in moved if row["player"] != row["other"]], overwrite=False)
    for table in bans, ban_networks, feedback, invited:
        taken = db.execute(delete(table).where(table.c.player == former).returning(table))
        upsert(db, table, [{**row, "player": player} for row in taken.mappings()], overwrite=False)
    about = update(safety.reports).where(safety.reports.c.subject == former)
    db.execute(about.values(subject=player))


def erase(db: Connection, player: str, now: int) -> None:
    """A ban and the audit trail keep the id, so that erasing does not free a banned network."""
    ids = [player, *db.scalars(select(merges.c.former).where(merges.c.player == player))]
    _take_blocks(db, player, now)
    for table in feedback, invited:
        db.execute(delete(table).where(table.c.player == player))
    reports.blank_out(db, ids)
    db.execute(update(bans).where(bans.c.player == player).values(reason=None))
    db.execute(update(audit).where(audit.c.subject.in_(ids)).values(note=None))


def _take_blocks(db: Connection, player: str, now: int) -> list[dict[str, str]]:
    """Delete those that the player made and those against them, and give them."""
    theirs = delete(blocks).where((blocks.c.player == player) | (blocks.c.other == player))
    rows = [dict(row) for row in db.execute(theirs.returning(blocks)).mappings()]
    rights.touch(db, (row[side] for row in rows for side in ("player", "other")), now)
    return rows
