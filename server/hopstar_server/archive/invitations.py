"""The operator's invitations to a server that is not open to everybody."""

from sqlalchemy import Connection, delete, func, insert, select, update

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import audit, players, rights
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.operator_rows import Act, Invitation
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.safety import invitations, invited

INVITATIONS = 200

_one = invitations.c


@writes
def add(db: Connection, act: Act, code: str, label: str, places: int) -> None:
    if db.execute(select(func.count(_one.code))).scalar_one() >= INVITATIONS:
        message = f"There may be {INVITATIONS} invitations. Revoke one first."
        raise Refusal("not_allowed", message, "too_many_invitations")
    row = {"code": code, "label": label, "places": places, "used": 0, "made_at": act.now}
    db.execute(insert(invitations).values(row))
    audit.record.run(db, act, "invitation_made", note=label, places=places)


@writes
def revoke(db: Connection, act: Act, code: str, withdraw: bool) -> None:
    """With `withdraw`, those whom it let in are uninvited again."""
    label = db.scalar(delete(invitations).where(_one.code == code).returning(_one.label))
    if label is None:
        return
    guests = delete(invited).where(invited.c.code == code).returning(invited.c.player)
    withdrawn = db.scalars(guests).all() if withdraw else ()
    rights.touch(db, withdrawn, act.now)
    audit.record.run(db, act, "invitation_revoked", note=label, withdrawn=len(withdrawn))


@reads
def listed(db: Connection) -> list[Invitation]:
    rows = db.execute(select(invitations).order_by(_one.made_at.desc()))
    return [Invitation(*row) for row in rows]


@writes
def redeem(db: Connection, asker: Asker, code: str, now: int) -> None:
    """Somebody who is already invited takes no second place, whatever the code."""
    player = players.player_of(db, asker)
    if db.scalar(select(invited.c.player).where(invited.c.player == player)):
        return
    free = update(invitations).where(_one.code == code, _one.used < _one.places)
    if not db.execute(free.values(used=_one.used + 1)).rowcount:
        message = "That invitation is wrong, is used up or has been revoked."
        raise Refusal("not_allowed", message, "bad_invitation")
    db.execute(insert(invited).values(player=player, code=code))
    rights.touch(db, [player], now)
