"""A club's tournaments follow its members, who need not join them."""

from sqlalchemy import Connection, select

from hopstar_server.archive import tournament_entrants, tournament_state
from hopstar_server.archive.tables.clubs import club_members
from hopstar_server.archive.tables.tournaments import entrants, tournaments
from hopstar_server.archive.tournament_state import AnyRow


def follow(db: Connection, club: str, now: int) -> None:
    """To be called after any change to the club's members."""
    members = members_of(db, club)
    _follow_names(db, club, now)
    going = select(tournaments).where(tournaments.c.club == club, tournaments.c.status != "ended")
    for row in db.execute(going).all():
        entered = db.execute(select(entrants).where(entrants.c.tournament == row.tournament)).all()
        for one in entered:
            if one.player not in members and one.status not in ("gone", "removed"):
                tournament_entrants.withdraw(db, row, one, "gone", now)
        known = {one.player for one in entered if one.status != "gone"}
        new = [one for one in members.values() if one.role == "member" and one.player not in known]
        if fitting := new[: tournament_entrants.space(db, row)]:
            tournament_entrants.enter(db, row, {one.player: one.name for one in fitting}, now)


def remove(db: Connection, club: str, now: int) -> None:
    tournament_state.remove(db, tournaments.c.club == club, now)


def members_of(db: Connection, club: str) -> dict[str, AnyRow]:
    member = club_members.c
    admitted = select(club_members).where(member.club == club, member.role != "applicant")
    rows = db.execute(admitted.order_by(member.joined_at, member.name))
    return {row.player: row for row in rows}


def _follow_names(db: Connection, club: str, now: int) -> None:
    """In those that have ended too, so that a misspelt name can be printed rightly."""
    member, entrant = club_members.c, entrants.c
    renamed = select(entrant.tournament, entrant.number, member.name).where(
        tournaments.c.club == club,
        entrant.tournament == tournaments.c.tournament,
        member.club == club,
        member.player == entrant.player,
        member.role != "applicant",
        member.name != entrant.name,
    )
    for code, number, name in db.execute(renamed).all():
        tournament_entrants.put(db, code, number, name=name)
        tournament_state.change(db, tournament_state.find(db, code), now)
