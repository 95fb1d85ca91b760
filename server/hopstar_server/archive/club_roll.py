"""Who is on a club's roll, and what every change to it must check and do."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, func, select, update

from hopstar_protocol.clubs import MEMBERS
from hopstar_protocol.errors import Refusal
from hopstar_server.archive import rights, tournament_clubs
from hopstar_server.archive.database import next_version
from hopstar_server.archive.tables.clubs import club_members, clubs
from hopstar_server.rights import refusal

CLUBS_A_PLAYER = 30

Record = Row[*tuple[Any, ...]]

member = club_members.c
ADMITTED = member.role != "applicant"


def is_row(club: str, player: str) -> ColumnElement[bool]:
    return and_(member.club == club, member.player == player)


def find(db: Connection, club: str, player: str) -> Record | None:
    return db.execute(select(club_members).where(is_row(club, player))).first()


def everybody(db: Connection, club: str) -> list[Record]:
    """In the order that they came, with the applicants."""
    roll = select(club_members).where(member.club == club)
    return list(db.execute(roll.order_by(member.joined_at, member.player)))


def admitted(db: Connection, club: str) -> list[Record]:
    return [one for one in everybody(db, club) if one.role != "applicant"]


def count(db: Connection, *conditions: ColumnElement[bool]) -> int:
    return db.scalar(select(func.count()).select_from(club_members).where(*conditions)) or 0


def next_place(db: Connection, club: str, now: int) -> int:
    """A `joined_at` that comes after everybody else's."""
    last = db.scalar(select(func.max(member.joined_at)).where(member.club == club))
    return max(now, (last or 0) + 1)


def require_member(db: Connection, club: str, player: str) -> Record:
    """A club that does not exist gets the same refusal, so codes cannot be tried out."""
    found = find(db, club, player)
    if found is None or found.role == "applicant":
        raise refusal("members_only")
    return found


def require_organiser(db: Connection, club: str, player: str) -> None:
    if require_member(db, club, player).role != "organiser":
        raise refusal("not_organiser")


def require_space(db: Connection, club: str, more: int = 1) -> None:
    if (left := MEMBERS - count(db, member.club == club, ADMITTED)) < more:
        message = f"A club may have {MEMBERS} members, and this one has space for {left} more."
        raise Refusal("not_allowed", message, "club_full")


def require_free_to_join(db: Connection, player: str) -> None:
    if count(db, member.player == player, member.card.is_not(None)):
        raise refusal("carded")
    if count(db, member.player == player) >= CLUBS_A_PLAYER:
        message = f"A player may be in {CLUBS_A_PLAYER} clubs. Leave one first."
        raise Refusal("not_allowed", message, "too_many_clubs")


def no_such_member() -> Refusal:
    return Refusal("not_allowed", "That player is not in the club.", "unknown_member")


def changed(db: Connection, club: str, players: Iterable[str], now: int) -> None:
    """Say that the club's page has changed, and perhaps these players' rights."""
    chosen = update(clubs).where(clubs.c.club == club)
    db.execute(chosen.values(version=next_version(clubs.c.version, now)))
    # A merge names nobody here. To a tournament it would look like one leaving and one joining.
    if concerned := list(players):
        rights.touch(db, concerned, now)
        tournament_clubs.follow(db, club, now)
