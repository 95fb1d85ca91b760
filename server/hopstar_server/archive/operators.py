"""The operator's secret, the policy that they set, and what their page counts and finds."""

import hashlib
import hmac

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import audit, bans, reports, rights, upkeep
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.operator_rows import Act, Found
from hopstar_server.archive.tables import games, safety, settings
from hopstar_server.archive.tables.clubs import clubs
from hopstar_server.archive.tables.tournaments import tournaments
from hopstar_server.rights import Policy

_SECRET = "operator_secret"


@writes
def set_secret(db: Connection, act: Act, secret: str) -> None:
    upsert(db, settings, [{"name": _SECRET, "value": _digest(secret)}])
    audit.record.run(db, act, "secret_made")


@reads
def require_secret(db: Connection, secret: str) -> None:
    if not hmac.compare_digest(upkeep.setting.run(db, _SECRET), _digest(secret)):
        message = "That is not the operator's secret. `hopstar admin secret` makes a new one."
        raise Refusal("not_allowed", message, "bad_secret")


@reads
def policy(db: Connection) -> Policy:
    return rights.policy(db)


@writes
def switch(db: Connection, act: Act, name: str, is_on: bool) -> None:
    if getattr(old := rights.policy(db), name) != is_on:
        rights.set_policy(db, replace(old, **{name: is_on}), act.now)
        audit.record.run(db, act, "switched_on" if is_on else "switched_off", name)


@writes
def change_words(db: Connection, act: Act, shown: tuple[str, ...], words: tuple[str, ...]) -> None:
    """`shown` is the list that was edited, so that an older tab cannot undo a newer one's words."""
    old = rights.policy(db)
    if old.words == words:
        return
    if old.words != shown:
        message = "The words have been changed elsewhere since they were shown."
        raise Refusal("not_allowed", message, "words_changed")
    rights.set_policy(db, replace(old, words=words), act.now)
    added, removed = len({*words} - {*shown}), len({*shown} - {*words})
    audit.record.run(db, act, "words_changed", added=added, removed=removed)


@reads
def counts(db: Connection, since: int) -> dict[str, int]:
    counted = {
        "games": (games.c.updated_at >= since) & (games.c.status != "waiting"),
        "clubs": clubs.c.club.is_not(None),
        "tournaments": tournaments.c.status != "ended",
        "reports": safety.reports.c.dealt_at.is_(None),
    }
    return {
        name: db.execute(select(func.count()).where(which)).scalar_one()
        for name, which in counted.items()
    }


@reads
def find(db: Connection, text: str, now: int) -> list[Found]:
    """As `upkeep.find`, with what the operator needs to judge each."""
    seen = upkeep.find.run(db, text)
    held = rights.of(db, {one.player for one in seen})
    filed = safety.reports.c
    about = select(filed.subject, func.count(filed.reporter.distinct())).group_by(filed.subject)
    reporters = dict(db.execute(about.where(filed.subject.in_(held))).all())
    return [
        Found(*one, reporters.get(one.player, 0), held[one.player].is_banned(now)) for one in seen
    ]


@writes
def drop_old(db: Connection, now: int) -> None:
    for kept in reports, bans, audit:
        kept.drop_old(db, now)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
