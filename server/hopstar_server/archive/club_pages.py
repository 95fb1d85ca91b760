"""A club's page. It is asked for each second while somebody looks, and seldom changes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Select, func, select

from hopstar_protocol.clubs import ClubMember, ClubOffice, ClubPerson, ClubTournament, ClubView
from hopstar_protocol.history import GameSummary
from hopstar_protocol.values import Seat
from hopstar_server.archive import club_roll, players
from hopstar_server.archive.club_roll import Record
from hopstar_server.archive.database import reads
from hopstar_server.archive.games import current_ids
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables import games, members
from hopstar_server.archive.tables.clubs import club_leavers, clubs
from hopstar_server.archive.tables.tournaments import tournaments

_TABLES, _RESULTS, _TOURNAMENTS = 100, 20, 20

_game, _sitter, _other = games.c, members.c, members.alias("other").c
_UNFINISHED, _ENDED = _game.status.in_(("waiting", "playing")), _game.status == "ended"
_PEOPLE = select(func.count()).where(_other.room == _game.room, _other.listed).scalar_subquery()

_decode = msgspec.json.Decoder(GameSummary).decode


@reads
def organises(db: Connection, asker: Asker, club: str) -> bool:
    """Or a refusal, if the asker is not even a member."""
    return bool(
        club_roll.require_member(db, club, players.player_of(db, asker)).role == "organiser"
    )


@reads
def page(
    db: Connection, club: str, for_organiser: bool, known: object = None
) -> tuple[object, ClubView | None]:
    """A stamp, and the page unless that is the `known` stamp or the club is gone."""
    row = db.execute(select(clubs).where(clubs.c.club == club)).first()
    if row is None:
        return None, None
    held = _tournaments(db, club)
    stamp = row.version, _latest_games(db, club), held
    if stamp == known:
        return stamp, None
    roll = club_roll.everybody(db, club)
    admitted = [one for one in roll if one.role != "applicant"]
    names = {one.player: one.name for one in admitted}
    own = select(_game.room, _game.summary).where(_game.club == club)
    # Where there are too many, games against CPUs must not push out those between people.
    tables = own.where(_UNFINISHED).order_by((_PEOPLE > 1).desc(), _game.updated_at.desc())
    results = own.where(_ENDED, _PEOPLE > 1).order_by(_game.updated_at.desc())
    return stamp, ClubView(
        club=club,
        title=row.title,
        chat=row.chat,
        strangers=row.strangers,
        members=_members(db, club, admitted),
        here=(),
        tables=_games(db, tables.limit(_TABLES), names),
        results=_games(db, results.limit(_RESULTS), names),
        tournaments=held,
        office=_office(db, row, roll) if for_organiser else None,
    )


def _latest_games(db: Connection, club: str) -> tuple[object, ...]:
    """Something that changes whenever one of the club's games is saved or dropped."""
    counted = select(func.count(), func.max(_game.updated_at)).where(_game.club == club)
    going = counted.add_columns(func.sum(_game.seq)).where(_UNFINISHED)
    return *db.execute(going).one(), *db.execute(counted.where(_ENDED)).one()


def _members(db: Connection, club: str, admitted: Sequence[Record]) -> tuple[ClubMember, ...]:
    key = _sitter.player, _sitter.result
    played = _game.club == club, _ENDED, _PEOPLE > 1, _sitter.room == _game.room
    rows = db.execute(select(*key, func.count()).where(*played).group_by(*key))
    tally = Counter({(player, result): times for player, result, times in rows})

    def with_record(one: Record) -> ClubMember:
        record = [tally[one.player, result] for result in ("win", "draw", "loss")]
        is_organiser = one.role == "organiser"
        return ClubMember(one.player, one.name, is_organiser, bool(one.card), sum(record), *record)

    return tuple(map(with_record, admitted))


def _games(db: Connection, query: Select[Any], names: Mapping[str, str]) -> tuple[GameSummary, ...]:
    found = [replace(_decode(row.summary), room=row.room) for row in db.execute(query)]
    ids = current_ids(db, {seat.player for game in found for seat in game.seats if seat.player})

    def as_now(seat: Seat) -> Seat:
        player = ids.get(seat.player or "")
        return replace(seat, player=player, name=names.get(player or ""))

    return tuple(replace(game, seats=tuple(map(as_now, game.seats))) for game in found)


def _tournaments(db: Connection, club: str) -> tuple[ClubTournament, ...]:
    one = tournaments.c
    held = select(*(one[name] for name in ClubTournament.__struct_fields__)).where(one.club == club)
    latest = held.order_by(one.status == "ended", one.created_at.desc()).limit(_TOURNAMENTS)
    return tuple(ClubTournament(*row) for row in db.execute(latest))


def _office(db: Connection, club: Record, roll: Sequence[Record]) -> ClubOffice:
    applicants = (ClubPerson(one.player, one.name) for one in roll if one.role == "applicant")
    leaver = club_leavers.c
    left = select(leaver.player, leaver.name).where(leaver.club == club.club).order_by(leaver.name)
    removed = (ClubPerson(*row) for row in db.execute(left))
    return ClubOffice(club.joining, club.key, tuple(applicants), tuple(removed))
