"""Making a club, its settings, and deleting it."""

from sqlalchemy import Connection, insert, select, update

from hopstar_protocol.clubs import ClubConfigure
from hopstar_server.archive import club_players, club_roll, players
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.clubs import club_leavers, club_members, clubs

_SAFE_DEFAULTS = {"chat": "phrases", "strangers": False, "joining": "closed"}


@writes
def create(
    db: Connection, asker: Asker, club: str, title: str, name: str, key: str, now: int
) -> None:
    if _exists(db, club):
        return
    player = players.register(db, asker)
    club_roll.require_free_to_join(db, player)
    settings = {"title": title, "key": key, **_SAFE_DEFAULTS}
    db.execute(insert(clubs).values(club=club, created_at=now, **settings))
    organiser = {"player": player, "name": name, "role": "organiser", "joined_at": now}
    db.execute(insert(club_members).values(club=club, **organiser))
    club_roll.changed(db, club, [player], now)


@writes
def configure(
    db: Connection, asker: Asker, club: str, request: ClubConfigure, key: str | None, now: int
) -> None:
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    in_rights = {
        "title": request.title and request.title.strip(),
        "chat": request.chat,
        "strangers": request.strangers,
    }
    asked = {**in_rights, "joining": request.joining, "key": key}
    if given := {name: value for name, value in asked.items() if value is not None}:
        db.execute(update(clubs).where(clubs.c.club == club).values(given))
        concerned = club_roll.everybody(db, club) if given.keys() & in_rights else ()
        club_roll.changed(db, club, (one.player for one in concerned), now)


@writes
def delete(db: Connection, asker: Asker, club: str, now: int) -> None:
    """A club that does not exist is as good as deleted, so that a repeat succeeds."""
    if _exists(db, club):
        club_roll.require_organiser(db, club, players.player_of(db, asker))
        club_players.dissolve(db, club, now)


@reads
def orphans(db: Connection) -> list[str]:
    """Those who had the cards of a club that has been deleted, and are yet to be erased."""
    leaver = club_leavers.c
    has_club = select(1).where(clubs.c.club == leaver.club).exists()
    return list(db.scalars(select(leaver.player).where(~has_club)))


def _exists(db: Connection, club: str) -> bool:
    return bool(db.scalar(select(1).where(clubs.c.club == club)))
