"""What players have told the operator of, with the room as it stood."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from hopstar_protocol.errors import Refusal
from hopstar_protocol.players import OwnReport
from hopstar_server.archive import audit
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.operator_rows import DAY_MS, Account, Act, Filed, Paged, Party
from hopstar_server.archive.tables import erasures, members, merges
from hopstar_server.archive.tables.clubs import club_members
from hopstar_server.archive.tables.safety import reports

REPORTS = 5000
_LIFE_MS = 90 * DAY_MS

_one = reports.c
_decode = msgspec.json.Decoder(Account).decode


@reads
def has(db: Connection, report: str) -> bool:
    return db.scalar(select(_one.report).where(_one.report == report)) is not None


@writes
def add(db: Connection, report: str, account: Account, now: int) -> None:
    if has.run(db, report):
        return
    _make_space(db)
    if subject := account.subject:
        merged = select(merges.c.player).where(merges.c.former == subject.player)
        player = db.scalar(merged) or subject.player
        account = replace(account, subject=Party(player, subject.name or name_of(db, player)))
    # The room may have been read just before somebody in it was erased.
    erased = select(erasures.c.subject).where(erasures.c.subject.in_(_mentioned(account)))
    row = _columns(_without(account, set(db.scalars(erased))))
    number = audit.next_number(db, _one.number)
    db.execute(insert(reports).values(report=report, number=number, made_at=now, **row))


@reads
def page(db: Connection, dealt: bool, before: int | None) -> Paged[Filed]:
    wanted = select(reports).where(_one.dealt_at.is_not(None) if dealt else _one.dealt_at.is_(None))
    rows, following = audit.page_of(db, wanted, _one.number, before)
    filed = [
        Filed(row.report, row.number, row.made_at, row.dealt_at, _decode(row.account))
        for row in rows
    ]
    return Paged(filed, following)


@reads
def made_by(db: Connection, ids: Collection[str]) -> tuple[OwnReport, ...]:
    """Without the room's chat, which is other people's."""
    theirs = select(_one.made_at, _one.account).where(_one.reporter.in_(ids))
    found = ((at, _decode(text)) for at, text in db.execute(theirs.order_by(_one.number.desc())))
    return tuple(OwnReport(at, account.topic, account.text) for at, account in found)


@writes
def mark(db: Connection, act: Act, marked: Collection[str], dealt: bool) -> None:
    changing = _one.report.in_(marked), _one.dealt_at.is_(None) == dealt
    for number in db.scalars(select(_one.number).where(*changing).order_by(_one.number)).all():
        audit.record.run(db, act, "report_dealt" if dealt else "report_reopened", str(number))
    db.execute(update(reports).where(*changing).values(dealt_at=act.now if dealt else None))


def name_of(db: Connection, player: str) -> str | None:
    """The name that they last played under, or else have in a club."""
    played = select(members.c.name).where(members.c.player == player, members.c.name.is_not(None))
    in_club = select(club_members.c.name).where(club_members.c.player == player)
    name: str | None = db.scalar(played.order_by(members.c.updated_at.desc()).limit(1))
    return name or db.scalar(in_club.limit(1))


def blank_out(db: Connection, players: Collection[str]) -> None:
    mentions = or_(*(_one.account.contains(player, autoescape=True) for player in players))
    _rewrite(db, mentions, lambda account: _without(account, players))


def forget_room(db: Connection, room: str) -> None:
    _rewrite(db, _one.room == room, lambda account: replace(account, scene=None))


def drop_old(db: Connection, now: int) -> None:
    db.execute(delete(reports).where(_one.made_at < now - _LIFE_MS))


def _make_space(db: Connection) -> None:
    """A flood must not push out a report that nobody has read."""
    if db.execute(select(func.count(_one.report))).scalar_one() < REPORTS:
        return
    oldest = select(func.min(_one.number)).where(_one.dealt_at.is_not(None)).scalar_subquery()
    if not db.execute(delete(reports).where(_one.number == oldest)).rowcount:
        message = f"{REPORTS} reports already wait for the operator."
        raise Refusal("not_allowed", message, "too_many_reports")


def _rewrite(
    db: Connection, which: ColumnElement[bool], change: Callable[[Account], Account]
) -> None:
    for report, account in db.execute(select(_one.report, _one.account).where(which)).all():
        changed = _columns(change(_decode(account)))
        db.execute(update(reports).where(_one.report == report).values(changed))


def _columns(account: Account) -> dict[str, Any]:
    return {
        "reporter": account.reporter and account.reporter.player,
        "subject": account.subject and account.subject.player,
        "room": account.scene and account.scene.room,
        "account": msgspec.json.encode(account).decode(),
    }


def _mentioned(account: Account) -> set[str]:
    ids = {party.player for party in (account.reporter, account.subject) if party}
    if scene := account.scene:
        ids.update((seat.player or "" for seat in scene.seats), (one.player for one in scene.chat))
    return ids


def _without(account: Account, players: Collection[str]) -> Account:
    """The reporter's own words go with either party, as they may name both."""
    if account.reporter and account.reporter.player in players:
        account = replace(account, reporter=None, text="", browser="", language="", screen="")
    if account.subject and account.subject.player in players:
        account = replace(account, subject=None, text="")
    if not (scene := account.scene):
        return account
    seats = tuple(
        replace(seat, player=None, name=None) if seat.player in players else seat
        for seat in scene.seats
    )
    chat = tuple(line for line in scene.chat if line.player not in players)
    return replace(account, scene=replace(scene, seats=seats, chat=chat))
