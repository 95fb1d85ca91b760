"""Which devices are one player's, and the codes that add one."""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, func, select, update

from hopstar_protocol.errors import Refusal
from hopstar_protocol.players import AccountOk, Device, Passkey
from hopstar_server.archive import (
    club_players,
    codes,
    puzzle_players,
    rating_players,
    rights,
    safety_players,
    tables,
    tournament_players,
)
from hopstar_server.archive.database import next_version, reads, upsert, writes
from hopstar_server.archive.rows import Alias, Asker
from hopstar_server.archive.tables import devices, members, merges, passkeys, subscriptions
from hopstar_server.archive.tables.clubs import club_members

BELONGINGS = club_players, tournament_players, safety_players, rating_players, puzzle_players
"""The features that keep something of a player. Each has `merge` and `erase`."""

DEVICES = 50
_GAMES_COUNTED = 100
_ALIASES_AT_ONCE = 500


def player_of(db: Connection, asker: Asker) -> str:
    """The archive knows first: a node goes on for a moment with a device that was removed."""
    player = db.scalar(select(devices.c.player).where(devices.c.device == asker.device))
    return player or asker.player


def register(db: Connection, asker: Asker, label: str | None = None) -> str:
    """Give the asking device a row if it has none. Returns its player."""
    row = {"device": asker.device, "player": asker.player, "version": 0, "published": True}
    upsert(db, devices, [row], overwrite=False)
    if label:
        db.execute(update(devices).where(devices.c.device == asker.device).values(label=label))
    return player_of(db, asker)


@writes
def add_code(
    db: Connection, asker: Asker, label: str | None, code: str, now: int, expires_at: int | None
) -> None:
    """A code that does not expire is for recovery, and replaces the one before."""
    player = register(db, asker, label)
    if expires_at is None:
        codes.revoke(db, player, "recovery")
    codes.add(db, code, "link" if expires_at else "recovery", player, now, expires_at)


@writes
def link(db: Connection, asker: Asker, label: str | None, code: str, now: int) -> None:
    """Make the asking device one of the code's player's. That device may send the code again."""
    if holder := db.scalar(select(club_members.c.player).where(club_members.c.card == code)):
        _sign_in_with_card(db, asker, label, holder, now)
        return
    found = codes.find(db, code, now)
    if found is None or found.kind == "challenge" or found.used_by not in (None, asker.device):
        message = "That code is wrong, has been used or has expired."
        raise Refusal("not_allowed", message, "bad_link")
    former, player = register(db, asker, label), found.player
    if former == player:
        return
    if len(devices_of(db, player)) >= DEVICES:
        message = f"A player may have {DEVICES} devices. Remove one first."
        raise Refusal("not_allowed", message, "too_many_devices")
    if found.kind == "link":
        this_code = tables.codes.c.digest == found.digest
        db.execute(update(tables.codes).where(this_code).values(used_by=asker.device))
    # A device that leaves a player who has others takes nothing of theirs along.
    if _would_strand(db, former, asker):
        _merge(db, former, player, now)
    _move_device(db, asker, player, now)


def _sign_in_with_card(
    db: Connection, asker: Asker, label: str | None, holder: str, now: int
) -> None:
    """A card merges nothing: a school's tablet passes from child to child."""
    former = register(db, asker, label)
    if former == holder:
        return
    owned = (select(1).where(table.c.player == former) for table in (members, club_members))
    if _would_strand(db, former, asker) and any(db.scalar(one.limit(1)) for one in owned):
        message = "This token is the only device of a player. Use the card with a new token."
        raise Refusal("not_allowed", message, "own_player")
    theirs = select(devices.c.device).where(devices.c.player == holder)
    oldest = theirs.order_by(devices.c.added_at.desc()).offset(DEVICES - 1)
    release(db, db.scalars(oldest).all(), now)
    db.execute(delete(subscriptions).where(subscriptions.c.device == asker.device))
    _move_device(db, asker, holder, now)


def _would_strand(db: Connection, player: str, asker: Asker) -> bool:
    """Whether the player has no other device than the asking one, and no card."""
    card = select(club_members.c.card).where(club_members.c.player == player)
    return devices_of(db, player) == [asker.device] and not any(db.scalars(card))


def _move_device(db: Connection, asker: Asker, player: str, now: int) -> None:
    moved = update(devices).where(devices.c.device == asker.device)
    db.execute(moved.values(player=player, added_at=now))
    _republish(db, devices_of(db, player), now)


@reads
def account(db: Connection, asker: Asker, request_id: str) -> AccountOk:
    player = player_of(db, asker)
    notified = select(1).where(subscriptions.c.device == devices.c.device).exists()
    columns = devices.c.device, devices.c.label, devices.c.added_at
    listed = select(*columns, devices.c.device == asker.device, notified)
    rows = db.execute(listed.where(devices.c.player == player))
    mine = sorted((Device(*row) for row in rows), key=lambda device: device.added_at or 0)
    keys = select(passkeys.c.passkey, passkeys.c.label, passkeys.c.added_at)
    keys = keys.where(passkeys.c.player == player).order_by(passkeys.c.added_at)
    recovery = tables.codes.c.player == player, tables.codes.c.kind == "recovery"
    ended = members.c.player == player, members.c.status == "ended", members.c.listed
    games = select(members.c.room).where(*ended).limit(_GAMES_COUNTED).subquery()
    return AccountOk(
        request_id,
        devices=tuple(mine) or (Device(asker.device, None, None, True, False),),
        passkeys=tuple(Passkey(*row) for row in db.execute(keys)),
        recovery_code_at=db.scalar(select(func.max(tables.codes.c.made_at)).where(*recovery)),
        games=db.scalar(select(func.count()).select_from(games)) or 0,
    )


@writes
def remove_device(db: Connection, asker: Asker, device: str, now: int) -> None:
    """A device that is not the asker's is left alone, so that a repeat succeeds."""
    if device == asker.device:
        raise Refusal("bad_request", "`device` must be another device than the one that asks.")
    player = player_of(db, asker)
    if device in devices_of(db, player):
        # It could come back with a code that it had made.
        codes.revoke(db, player, "link")
        release(db, [device], now)


def release(db: Connection, released: Sequence[str], now: int) -> None:
    """Make each device a new player. A token cannot be revoked: any token is somebody."""
    for device in released:
        fresh = {"player": secrets.token_urlsafe(15), "label": None, "added_at": None}
        db.execute(update(devices).where(devices.c.device == device).values(fresh))
    db.execute(delete(subscriptions).where(subscriptions.c.device.in_(released)))
    _republish(db, released, now)


def devices_of(db: Connection, player: str) -> list[str]:
    return list(db.scalars(select(devices.c.device).where(devices.c.player == player)))


def former_ids(db: Connection, player: str) -> list[str]:
    """The latest first."""
    merged = select(merges.c.former).where(merges.c.player == player)
    return list(db.scalars(merged.order_by(merges.c.merged_at.desc())))


@reads
def ids_of(db: Connection, player: str) -> list[str]:
    return [player, *former_ids(db, player)]


@reads
def aliases(db: Connection, published: bool, after: str = "") -> list[Alias]:
    """Some of the aliases that the live store has, or has yet to get, in the order of devices."""
    wanted = devices.c.published == published, devices.c.device > after, devices.c.version > 0
    rows = db.execute(select(devices).where(*wanted).order_by("device").limit(_ALIASES_AT_ONCE))
    return [
        Alias(
            row.device, " ".join([row.player, *former_ids(db, row.player)[:DEVICES]]), row.version
        )
        for row in rows.all()
    ]


@writes
def mark_published(db: Connection, done: Sequence[Alias]) -> None:
    same = devices.c.device == bindparam("name"), devices.c.version == bindparam("sent")
    rows = [{"name": alias.device, "sent": alias.version} for alias in done]
    db.execute(update(devices).where(*same).values(published=True), rows)


def _republish(db: Connection, changed: Sequence[str], now: int) -> None:
    chosen = update(devices).where(devices.c.device.in_(changed))
    db.execute(chosen.values(version=next_version(devices.c.version, now), published=False))


def _merge(db: Connection, former: str, player: str, now: int) -> None:
    codes.revoke(db, former, "link")
    # Where both are members of one room, one row stays: that with a seat, if only one had a seat.
    mine, other = members.c, members.alias().c
    shared = select(1).where(other.room == mine.room)
    sat = shared.where(other.player == former).exists()
    db.execute(delete(members).where(mine.player == player, ~mine.listed, sat))
    twice = shared.where(other.player == player).exists()
    db.execute(delete(members).where(mine.player == former, twice))
    for table in members, merges, passkeys, tables.codes:
        db.execute(update(table).where(table.c.player == former).values(player=player))
    upsert(db, merges, [{"former": former, "player": player, "merged_at": now}])
    for feature in BELONGINGS:
        feature.merge(db, former, player, now)
    rights.touch(db, (former, player), now)
