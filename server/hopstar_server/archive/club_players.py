"""What becomes of a player's clubs when they are merged into another, or erased."""

from sqlalchemy import Connection, delete, select, update

from hopstar_server.archive import club_roll, rights, tournament_clubs
from hopstar_server.archive.club_roll import is_row, member
from hopstar_server.archive.database import upsert
from hopstar_server.archive.tables import devices
from hopstar_server.archive.tables.clubs import club_leavers, club_members, clubs

_WEAKEST_FIRST = "applicant", "member", "organiser"


def merge(db: Connection, former: str, player: str, now: int) -> None:
    """Where both are in one club, the row with the stronger role stays. Neither has a card."""
    for row in _rows_of(db, former):
        both = [one for one in (club_roll.find(db, row.club, player), row) if one]
        kept = max(both, key=lambda one: _WEAKEST_FIRST.index(one.role))
        dropped = former if kept.player == player else player
        db.execute(delete(club_members).where(is_row(row.club, dropped)))
        db.execute(update(club_members).where(is_row(row.club, former)).values(player=player))
        club_roll.changed(db, row.club, (), now)


def erase(db: Connection, player: str, now: int) -> None:
    rows = _rows_of(db, player)
    left = db.scalars(select(club_leavers.c.club).where(club_leavers.c.player == player)).all()
    for table in club_members, club_leavers:
        db.execute(delete(table).where(table.c.player == player))
    for club in (*left, *(row.club for row in rows)):
        club_roll.changed(db, club, (), now)
    for row in rows:
        if row.role == "organiser":
            _keep_an_organiser(db, row.club, now)


def dissolve(db: Connection, club: str, now: int) -> None:
    """Somebody with a card exists for the club alone, so they are left for the eraser.

    Erasing a whole school here would hold up every other writer for seconds.
    """
    # That module calls this one, so the import cannot stand at the top.
    from hopstar_server.archive.players import release

    roll = club_roll.everybody(db, club)
    holders = [one.player for one in roll if one.card]
    signed_in = select(devices.c.device).where(devices.c.player.in_(holders))
    release(db, db.scalars(signed_in).all(), now)
    upsert(db, club_leavers, [{"player": one, "club": club, "name": ""} for one in holders])
    tournament_clubs.remove(db, club, now)
    for table in club_members, clubs:
        db.execute(delete(table).where(table.c.club == club))
    rights.touch(db, (one.player for one in roll), now)


def _keep_an_organiser(db: Connection, club: str, now: int) -> None:
    """The member of longest standing takes over, but nobody unchosen is given children's cards."""
    admitted = club_roll.admitted(db, club)
    if any(one.role == "organiser" for one in admitted):
        return
    has_leavers = db.scalar(select(1).where(club_leavers.c.club == club).limit(1))
    if not admitted or has_leavers or any(one.card for one in admitted):
        dissolve(db, club, now)
        return
    heir = admitted[0].player
    db.execute(update(club_members).where(is_row(club, heir)).values(role="organiser"))
    club_roll.changed(db, club, [heir], now)


def _rows_of(db: Connection, player: str) -> list[club_roll.Record]:
    return list(db.execute(select(club_members).where(member.player == player)))
