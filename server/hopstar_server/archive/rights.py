"""Each player's rights and the operator's policy, as the live store is to have them.

A query that changes either calls `touch` in its own transaction, and any node then publishes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, case, select, update

from hopstar_protocol.values import Entered, Membership
from hopstar_server.archive.database import next_version, reads, upsert, writes
from hopstar_server.archive.rows import Alias
from hopstar_server.archive.tables import rights, settings
from hopstar_server.archive.tables.clubs import club_members, clubs
from hopstar_server.archive.tables.safety import bans, blocks, invited
from hopstar_server.archive.tables.tournaments import entrants, tournaments
from hopstar_server.rights import POLICY_KEY, RIGHTS_PREFIX, Ban, Policy, Rights

_AT_ONCE = 500

_Fields = dict[str, dict[str, Any]]


def touch(db: Connection, players: Iterable[str], now: int) -> None:
    """Say that these players' rights may have changed."""
    _touch(db, {RIGHTS_PREFIX + player for player in players}, now)


def policy(db: Connection) -> Policy:
    text = db.scalar(select(settings.c.value).where(settings.c.name == POLICY_KEY))
    return msgspec.json.decode(text or "{}", type=Policy)


def set_policy(db: Connection, new: Policy, now: int) -> None:
    upsert(db, settings, [{"name": POLICY_KEY, "value": msgspec.json.encode(new).decode()}])
    _touch(db, [POLICY_KEY], now)


def of(db: Connection, players: Collection[str]) -> dict[str, Rights]:
    found: _Fields = {player: defaultdict(tuple) for player in players}
    for gather in _clubs, _tournaments, _safety:
        gather(db, found)
    return {player: Rights(**fields) for player, fields in found.items()}


@reads
def aliases(db: Connection, published: bool, after: str = "") -> list[Alias]:
    """Some of the rights that the live store has, or has yet to get, in the order of their keys."""
    wanted = select(rights).where(rights.c.published == published, rights.c.subject > after)
    rows = db.execute(wanted.order_by(rights.c.subject).limit(_AT_ONCE)).all()
    if not rows:
        return []
    players = [row.subject.removeprefix(RIGHTS_PREFIX) for row in rows]
    values = {**of(db, players), POLICY_KEY: policy(db)}
    return [
        Alias(row.subject, msgspec.json.encode(values[player]).decode(), row.version)
        for row, player in zip(rows, players, strict=True)
    ]


@writes
def mark_published(db: Connection, done: Sequence[Alias]) -> None:
    same = rights.c.subject == bindparam("name"), rights.c.version == bindparam("sent")
    rows = [{"name": alias.device, "sent": alias.version} for alias in done]
    db.execute(update(rights).where(*same).values(published=True), rows)


def _touch(db: Connection, subjects: Collection[str], now: int) -> None:
    if subjects:
        rows = [{"subject": subject, "version": 0, "published": False} for subject in subjects]
        upsert(db, rights, rows, overwrite=False)
        chosen = update(rights).where(rights.c.subject.in_(subjects))
        db.execute(chosen.values(version=next_version(rights.c.version, now), published=False))


def _clubs(db: Connection, found: _Fields) -> None:
    member = club_members.c
    theirs = select(club_members, clubs.c.title, clubs.c.chat, clubs.c.strangers).where(
        member.club == clubs.c.club, member.player.in_(found), member.role != "applicant"
    )
    for row in db.execute(theirs.order_by(member.joined_at, member.club)):
        fields, organises = found[row.player], row.role == "organiser"
        fields["clubs"] += (Membership(row.club, row.title, row.name, row.chat, organises),)
        if organises:
            fields["organises"] += (row.club,)
        if row.card:
            fields.update(card=row.club, sheltered=not row.strangers)


def _tournaments(db: Connection, found: _Fields) -> None:
    one, entrant = tournaments.c, entrants.c
    going = select(one.tournament).where(one.status != "ended").order_by(one.created_at)
    # An arena has no rounds to speak of.
    round = case((one.system == "arena", 0), else_=one.round)
    entered = going.add_columns(one.title, round, entrant.room, entrant.player).where(
        entrant.tournament == one.tournament,
        entrant.player.in_(found),
        entrant.status.in_(("in", "absent")),
    )
    for row in db.execute(entered):
        found[row.player]["tournaments"] += (Entered(*row[:-1]),)
    # A club's tournament is run by whoever organises the club now.
    own = going.add_columns(one.organiser).where(one.organiser.in_(found), one.club.is_(None))
    for row in db.execute(own):
        found[row.organiser]["organises"] += (row.tournament,)


def _safety(db: Connection, found: _Fields) -> None:
    block = blocks.c
    for name, own, other in (
        ("blocked", block.player, block.other),
        ("blocked_by", block.other, block.player),
    ):
        for player, one in db.execute(select(own, other).where(own.in_(found)).order_by(other)):
            found[player][name] += (one,)
    for row in db.execute(select(bans).where(bans.c.player.in_(found))):
        found[row.player]["ban"] = Ban(row.until, row.network)
    for player in db.scalars(select(invited.c.player).where(invited.c.player.in_(found))):
        found[player]["invited"] = True
