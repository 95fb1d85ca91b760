"""What becomes of a player's tournaments when they are merged into another, or erased."""

from sqlalchemy import Connection, select, update

from hopstar_server.archive import tournament_entrants
from hopstar_server.archive.tables import merges
from hopstar_server.archive.tables.tournaments import entrants, tournaments
from hopstar_server.archive.tournament_rows import ACTIVE
from hopstar_server.archive.tournament_state import (
    AnyRow,
    change,
    close,
    find,
    put,
    touch_everybody,
)

# It begins as a blank in a room's log does. The letter keeps it apart from those.
_BLANK = "erased-t{}"


def merge(db: Connection, former: str, player: str, now: int) -> None:
    """Where both had entered, each keeps its own results, and only one plays on."""
    for entry in _entries(db, [former]):
        row = find(db, entry.tournament)
        other = tournament_entrants.find(db, entry.tournament, player)
        if other is None:
            tournament_entrants.put(db, entry.tournament, entry.number, player=player)
            change(db, row, now)
            continue
        if entry.status == "removed" and row.status != "ended":
            tournament_entrants.withdraw(db, row, other, "removed", now)
        elif entry.status in ACTIVE and other.status in ("left", "gone"):
            tournament_entrants.put(db, entry.tournament, other.number, status=entry.status)
        tournament_entrants.withdraw(db, row, entry, "gone", now)
    for row in db.execute(select(tournaments).where(tournaments.c.organiser == former)).all():
        change(db, row, now, organiser=player)
    announced = update(tournaments).where(tournaments.c.announcer == former)
    db.execute(announced.values(announcer=player))


def erase(db: Connection, player: str, now: int) -> None:
    """Their results stay, with no name, as their opponents' points rest on them."""
    former = db.scalars(select(merges.c.former).where(merges.c.player == player))
    for entry in _entries(db, [player, *former]):
        blank = _BLANK.format(entry.number)
        tournament_entrants.put(db, entry.tournament, entry.number, player=blank, name=None)
        tournament_entrants.withdraw(db, find(db, entry.tournament), entry, "gone", now)
    for row in db.execute(select(tournaments).where(tournaments.c.announcer == player)).all():
        change(db, row, now, announcement=None, announcer=None, announced_at=None)
    for row in db.execute(select(tournaments).where(tournaments.c.organiser == player)).all():
        change(db, row, now, organiser=_BLANK.format(0))
        # A club's tournament is the club's. Any other was theirs alone to name and to run.
        if not row.club:
            put(db, row.tournament, title=None)
            if row.status != "ended":
                close(db, row, now)
                touch_everybody(db, row, now)


def _entries(db: Connection, players: list[str]) -> list[AnyRow]:
    return list(db.execute(select(entrants).where(entrants.c.player.in_(players))))
