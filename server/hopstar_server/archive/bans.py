"""The operator's bans, and the networks that they have reached."""

from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, select

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import audit, reports, rights
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.games import current_ids
from hopstar_server.archive.operator_rows import DAY_MS, NETWORK_BAN_MS, Act, Banned
from hopstar_server.archive.tables.safety import ban_networks, bans

BANS = 2000
_NETWORKS_EACH = 10

_ban, _reached = bans.c, ban_networks.c


@writes
def add(
    db: Connection, act: Act, player: str, days: int | None, reason: str, network: bool
) -> None:
    """It replaces any earlier ban of that player."""
    drop_old(db, act.now)
    player = current_ids(db, [player])[player]
    if db.execute(select(func.count()).where(_ban.player != player)).scalar_one() >= BANS:
        raise Refusal("not_allowed", f"There may be {BANS} bans. Lift one first.", "too_many_bans")
    until = None if days is None else act.now + days * DAY_MS
    row = {"until": until, "network": network, "reason": reason, "banned_at": act.now}
    upsert(db, bans, [{"player": player, **row}])
    if not network:
        db.execute(delete(ban_networks).where(_reached.player == player))
    _put_into_effect(db, [player], act.now)
    audit.record.run(db, act, "banned", player, reason, days=days, network=network)


@writes
def lift(db: Connection, act: Act, player: str) -> None:
    player = current_ids(db, [player])[player]
    if db.execute(delete(bans).where(_ban.player == player)).rowcount:
        _put_into_effect(db, [player], act.now)
        audit.record.run(db, act, "ban_lifted", player)


@writes
def note_network(db: Connection, player: str, network: str, now: int) -> None:
    if not db.scalar(select(_ban.network).where(_ban.player == player)):
        return
    others = _reached.player == player, _reached.network != network, _reached.until > now
    if db.execute(select(func.count()).where(*others)).scalar_one() < _NETWORKS_EACH:
        row = {"player": player, "network": network, "until": now + NETWORK_BAN_MS}
        upsert(db, ban_networks, [row])
        _put_into_effect(db, [], now)


@reads
def listed(db: Connection, now: int) -> list[Banned]:
    reached = select(func.count()).where(_reached.player == _ban.player, _reached.until > now)
    columns = _ban.player, _ban.reason, _ban.banned_at, _ban.until, _ban.network
    standing = select(*columns, reached.scalar_subquery()).where(
        _ban.until.is_(None) | (_ban.until > now)
    )
    rows = db.execute(standing.order_by(_ban.banned_at.desc())).all()
    return [Banned(row.player, reports.name_of(db, row.player), *row[1:]) for row in rows]


def drop_old(db: Connection, now: int) -> None:
    served = db.scalars(delete(bans).where(_ban.until <= now).returning(_ban.player)).all()
    _put_into_effect(db, list(served), now)


def _put_into_effect(db: Connection, players: list[str], now: int) -> None:
    rights.touch(db, players, now)
    orphaned = _reached.player.not_in(select(_ban.player))
    db.execute(delete(ban_networks).where(orphaned | (_reached.until <= now)))
    ends = select(_reached.network, _reached.until, _ban.until).where(
        _reached.player == _ban.player
    )
    networks: dict[str, int] = {}
    for network, until, ban_ends in db.execute(ends):
        networks[network] = max(networks.get(network, 0), min(until, ban_ends or until))
    if networks != (policy := rights.policy(db)).networks:
        rights.set_policy(db, replace(policy, networks=networks), now)
