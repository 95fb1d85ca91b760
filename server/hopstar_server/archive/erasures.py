"""What is to be erased, and how far that has got. Any node carries on where another stopped."""

from collections.abc import Mapping

from sqlalchemy import Connection, delete, exists, select, update

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import games, players, reports, rights
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Asker, Erasures
from hopstar_server.archive.tables import (
    codes,
    devices,
    erasures,
    members,
    merges,
    outbox,
    passkeys,
)

_ROOMS_AT_ONCE = 100


@writes
def erase_self(db: Connection, asker: Asker, player: str, now: int) -> bool:
    """Whether `player` is erased now: it is the asker, or was erased before."""
    if players.player_of(db, asker) == player:
        players.register(db, asker)
        erase_player.run(db, player, now)
    return bool(db.scalar(select(erasures.c.kind == "player").where(erasures.c.subject == player)))


@writes
def erase_player(db: Connection, player: str, now: int) -> str:
    """Forget their devices and ways back, and leave their games for `pending`. Gives their id."""
    player = games.current_ids(db, [player])[player]
    # Unless they have linked another, their one device is known only by the player's id.
    players.register(db, Asker(player, player))
    players.release(db, players.devices_of(db, player), now)
    for table in codes, passkeys, outbox:
        db.execute(delete(table).where(table.c.player == player))
    for feature in players.BELONGINGS:
        feature.erase(db, player, now)
    rights.touch(db, [player], now)
    _ask_for(db, player, "player", now)
    return player


@writes
def erase_room(db: Connection, room: str, now: int) -> None:
    games.remove.run(db, [room])
    reports.forget_room(db, room)
    _ask_for(db, room, "room", now)


@reads
def pending(db: Connection) -> Erasures:
    asked = db.execute(select(erasures).where(erasures.c.pending > 0)).all()
    mentions: dict[str, set[str]] = {}
    for row in asked:
        if row.kind == "player" and len(mentions) < _ROOMS_AT_ONCE:
            ids = {row.subject, *players.former_ids(db, row.subject)}
            theirs = select(members.c.room).where(members.c.player == row.subject)
            newest = theirs.order_by(members.c.updated_at.desc()).limit(_ROOMS_AT_ONCE)
            for room in db.scalars(newest):
                mentions.setdefault(room, set()).update(ids)
    rooms = [row.subject for row in asked if row.kind == "room"]
    return Erasures({row.subject: row.pending for row in asked}, rooms, mentions)


@reads
def is_known(db: Connection, subject: str) -> bool:
    """Whether this is the id of a player or the code of a room, even one that has been erased."""
    columns = members.c.player, members.c.room, devices.c.player, merges.c.former
    return any(
        db.scalar(select(exists().where(c == subject))) for c in (*columns, erasures.c.subject)
    )


@reads
def require_own_game(db: Connection, asker: Asker, played_as: str, room: str) -> None:
    """Refuse a device's game that was erased, or that is of a player whom the device has left."""
    owner = games.current_ids(db, [played_as])[played_as]
    is_own = owner == players.player_of(db, asker) or played_as == asker.device
    if db.scalar(select(exists().where(erasures.c.subject.in_((owner, room))))):
        raise Refusal("not_allowed", "That game or its player has been erased.", "erased")
    if not is_own:
        raise Refusal("not_allowed", "`player` must be an id of your own.", "not_yourself")


@reads
def is_pending(db: Connection, subject: str) -> bool:
    return bool(db.scalar(select(erasures.c.pending).where(erasures.c.subject == subject)))


@writes
def finish(db: Connection, asked: Mapping[str, int]) -> None:
    """Any that has been asked for again in the meantime stays pending."""
    for subject, times in asked.items():
        same = erasures.c.subject == subject, erasures.c.pending == times
        db.execute(update(erasures).where(*same).values(pending=0))


def _ask_for(db: Connection, subject: str, kind: str, now: int) -> None:
    times = db.scalar(select(erasures.c.pending).where(erasures.c.subject == subject)) or 0
    upsert(
        db, erasures, [{"subject": subject, "kind": kind, "erased_at": now, "pending": times + 1}]
    )
