"""Joining a club by its link, a member's name and role, and leaving."""

from sqlalchemy import Connection, delete, insert, select, update

from hopstar_protocol.clubs import ClubJoinOk
from hopstar_protocol.errors import Refusal
from hopstar_server.archive import club_cards, club_roll, erasures, players
from hopstar_server.archive.club_names import fold_name
from hopstar_server.archive.club_roll import is_row, member
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.clubs import club_members, clubs
from hopstar_server.rights import refusal

APPLICANTS = 100


@reads
def look(db: Connection, asker: Asker, key: str, request_id: str) -> ClubJoinOk:
    """A closed link still leads its own members to their club."""
    club = db.execute(select(clubs).where(clubs.c.key == key)).first()
    mine = club_roll.find(db, club.club, players.player_of(db, asker)) if club else None
    if club is None or (club.joining == "closed" and mine is None):
        message = "That joining link is wrong, or has been replaced or closed."
        raise Refusal("not_allowed", message, "bad_key")
    role = mine.role if mine else None
    return ClubJoinOk(request_id, club.club, club.title, club.joining != "open", role)


@writes
def join(
    db: Connection, asker: Asker, key: str, name: str, request_id: str, now: int
) -> ClubJoinOk:
    found, player = look.run(db, asker, key, request_id), players.register(db, asker)
    if found.role:
        return found
    club, role = found.club, "applicant" if found.approval else "member"
    club_roll.require_free_to_join(db, player)
    club_roll.require_space(db, club)
    if found.approval:
        _require_space_to_apply(db, club)
    else:
        _require_free_name(db, club, player, name)
    row = {"name": name, "role": role, "joined_at": club_roll.next_place(db, club, now)}
    db.execute(insert(club_members).values(club=club, player=player, **row))
    club_roll.changed(db, club, [player], now)
    return look.run(db, asker, key, request_id)


@writes
def rename(db: Connection, asker: Asker, club: str, player: str, name: str, now: int) -> None:
    mine = club_roll.require_member(db, club, players.player_of(db, asker))
    if mine.player != player:
        club_roll.require_organiser(db, club, mine.player)
    elif mine.card:
        raise refusal("carded")
    if club_roll.find(db, club, player) is None:
        raise club_roll.no_such_member()
    _require_free_name(db, club, player, name)
    db.execute(update(club_members).where(is_row(club, player)).values(name=name))
    club_roll.changed(db, club, [player], now)


@writes
def set_role(db: Connection, asker: Asker, club: str, player: str, role: str, now: int) -> None:
    mine = club_roll.require_member(db, club, players.player_of(db, asker))
    # An organiser who has stepped down may be sending that again.
    if (mine.player, mine.role) == (player, role):
        return
    club_roll.require_organiser(db, club, mine.player)
    found = club_roll.find(db, club, player)
    if found is None:
        raise club_roll.no_such_member()
    if found.card and role == "organiser":
        raise Refusal("not_allowed", "A member with a card cannot be an organiser.", "carded")
    if found.role == "applicant":
        club_roll.require_space(db, club)
        _require_free_name(db, club, player, found.name)
    if role != "organiser":
        _require_another_organiser(db, found)
    db.execute(update(club_members).where(is_row(club, player)).values(role=role))
    club_roll.changed(db, club, [player], now)


@writes
def remove(db: Connection, asker: Asker, club: str, player: str, now: int) -> None:
    """Somebody who is not in the club is left alone, so that a repeat succeeds."""
    asking, found = players.player_of(db, asker), club_roll.find(db, club, player)
    if asking != player:
        club_roll.require_organiser(db, club, asking)
    if found is None:
        return
    _require_another_organiser(db, found)
    if found.card:
        if asking == player:
            raise refusal("carded")
        club_cards.withdraw(db, found, now)
    db.execute(delete(club_members).where(is_row(club, player)))
    club_roll.changed(db, club, [player], now)


@writes
def erase(db: Connection, asker: Asker, club: str, player: str, now: int) -> None:
    """As `remove` does, this leaves alone somebody who is not the club's."""
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    found = club_roll.find(db, club, player)
    if found and not found.card:
        raise club_cards.no_card()
    if found or club_cards.leavers_name(db, club, player) is not None:
        erasures.erase_player.run(db, player, now)


def _require_another_organiser(db: Connection, leaving: club_roll.Record) -> None:
    organisers = member.club == leaving.club, member.role == "organiser"
    if leaving.role == "organiser" and club_roll.count(db, *organisers) == 1:
        message = "A club needs an organiser. Appoint another first, or delete the club."
        raise Refusal("not_allowed", message, "last_organiser")


def _require_space_to_apply(db: Connection, club: str) -> None:
    if club_roll.count(db, member.club == club, ~club_roll.ADMITTED) >= APPLICANTS:
        message = f"{APPLICANTS} people already wait for this club's approval."
        raise Refusal("not_allowed", message, "too_many_applicants")


def _require_free_name(db: Connection, club: str, player: str, name: str) -> None:
    """So that nobody passes for the teacher, or for another child."""
    others = select(member.name).where(member.club == club, member.player != player)
    if fold_name(name) in map(fold_name, db.scalars(others.where(club_roll.ADMITTED))):
        raise Refusal("not_allowed", "Another member has that name.", "name_taken")
