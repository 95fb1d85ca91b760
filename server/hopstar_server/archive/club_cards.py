"""The members who sign in with a card, and have no other way in."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, insert, select, update

from hopstar_protocol.clubs import MEMBERS, Card
from hopstar_protocol.errors import Refusal
from hopstar_server.archive import club_roll, players
from hopstar_server.archive.club_names import fold_name
from hopstar_server.archive.club_roll import is_row
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables import erasures
from hopstar_server.archive.tables.clubs import club_leavers, club_members

_leaver = club_leavers.c


@reads
def names(db: Connection, asker: Asker, club: str) -> list[str]:
    """Those that a pasted list need not add."""
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    return [one.name for one in club_roll.admitted(db, club)]


@writes
def add(
    db: Connection, asker: Asker, club: str, wanted: Sequence[Card], now: int
) -> tuple[list[Card], list[str]]:
    """Gives the cards that this request has made, now or before, and the names that were taken."""
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    roll = {one.player: one for one in club_roll.admitted(db, club)}
    taken = {fold_name(one.name) for one in roll.values()}
    gone = _removed_or_erased(db, [card.player for card in wanted])
    cards, new, existing = [], [], []
    for card in wanted:
        if made := roll.get(card.player):
            cards.append(Card(made.player, made.name, made.card))
        elif fold_name(card.name) in taken:
            existing.append(card.name)
        elif card.player not in gone:
            taken.add(fold_name(card.name))
            new.append(card)
    _enrol(db, club, new, now)
    return cards + new, existing


@reads
def cards(db: Connection, asker: Asker, club: str, only: Collection[str] | None) -> list[Card]:
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    held = (one for one in club_roll.everybody(db, club) if one.card)
    return [
        Card(one.player, one.name, one.card) for one in held if only is None or one.player in only
    ]


@writes
def replace(db: Connection, asker: Asker, club: str, player: str, code: str, now: int) -> Card:
    club_roll.require_organiser(db, club, players.player_of(db, asker))
    if (name := leavers_name(db, club, player)) is not None:
        db.execute(delete(club_leavers).where(_leaver.player == player))
        _enrol(db, club, [Card(player, name, code)], now)
        return Card(player, name, code)
    found = club_roll.find(db, club, player)
    if found is None:
        raise club_roll.no_such_member()
    if found.card is None:
        raise no_card()
    if found.card != code:
        db.execute(update(club_members).where(is_row(club, player)).values(card=code))
        players.release(db, players.devices_of(db, player), now)
    return Card(player, found.name, code)


def withdraw(db: Connection, holder: club_roll.Record, now: int) -> None:
    """No device is this player from now on, so what they saw in the club goes nowhere else."""
    if len(db.scalars(select(1).where(_leaver.club == holder.club)).all()) >= MEMBERS:
        message = f"A club keeps {MEMBERS} removed members. Erase some of them first."
        raise Refusal("not_allowed", message, "too_many_leavers")
    players.release(db, players.devices_of(db, holder.player), now)
    db.execute(
        insert(club_leavers).values(player=holder.player, club=holder.club, name=holder.name)
    )


def leavers_name(db: Connection, club: str, player: str) -> str | None:
    name: str | None = db.scalar(
        select(_leaver.name).where(_leaver.club == club, _leaver.player == player)
    )
    return name


def no_card() -> Refusal:
    return Refusal("not_allowed", "That member has no card.", "no_card")


def _enrol(db: Connection, club: str, new: Sequence[Card], now: int) -> None:
    if not new:
        return
    club_roll.require_space(db, club, len(new))
    rows = [
        {"player": card.player, "name": card.name, "card": card.code, "joined_at": place}
        for place, card in enumerate(new, club_roll.next_place(db, club, now))
    ]
    db.execute(insert(club_members).values(club=club, role="member"), rows)
    club_roll.changed(db, club, (card.player for card in new), now)


def _removed_or_erased(db: Connection, ids: Sequence[str]) -> set[str]:
    columns = _leaver.player, erasures.c.subject
    return {one for column in columns for one in db.scalars(select(column).where(column.in_(ids)))}
