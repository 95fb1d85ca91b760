"""A tournament's page, which hundreds may ask for at once and again and again."""

import time
from collections.abc import Container, Sequence
from functools import partial
from typing import NamedTuple

from hopstar_protocol.tournaments import Announcement, Standing, TournamentOk, TournamentTable
from hopstar_server.archive.tournament_rows import ACTIVE, Entrant, Pairing, Record
from hopstar_server.node.attendance import Attendance
from hopstar_server.node.context import Context
from hopstar_server.node.sharing import SharedRuns
from hopstar_server.node.tournaments import plan, rounds
from hopstar_server.tournament import standings

_KEPT = 64
_READS_APART_SECONDS = 0.025
_HERE_SECONDS = 0.25
_ARENA_RESULTS = 20


class Page(NamedTuple):
    record: Record
    view: TournamentOk


class _Known(NamedTuple):
    page: Page
    ranked: list[standings.Standing]
    here: set[str]
    here_at: float


class Pages:
    """Those who ask together share one read, which is of the version alone unless that is new."""

    def __init__(self, context: Context, attendance: Attendance) -> None:
        self._context = context
        self._attendance = attendance
        self._known: dict[str, _Known] = {}
        self._reads: SharedRuns[Page] = SharedRuns(context.spawn, _READS_APART_SECONDS)

    async def get(self, code: str) -> Page:
        """The page as it is at some time after this call, so it has any change made before."""
        return await self._reads.run(code, partial(self._read, code))

    async def _read(self, code: str) -> Page:
        archive, now = await self._context.pairing.open(), time.monotonic()
        known = self._known.get(code)
        record = await archive.tournament_state.read(code, known and known.page.record.version)
        if record:
            ranked = await archive.compute(partial(rounds.rank, record))
        else:
            assert known
            record, ranked = known.page.record, known.ranked
        if known and record is known.page.record and now < known.here_at + _HERE_SECONDS:
            here, here_at = known.here, known.here_at
        else:
            here, here_at = await self._attendance.here(record.club or code), now
        if known and record is known.page.record and here == known.here:
            page = known.page
        else:
            page = Page(record, _view(record, ranked, here))
        self._known.pop(code, None)
        self._known[code] = _Known(page, ranked, here, here_at)
        if len(self._known) > _KEPT:
            del self._known[next(iter(self._known))]
        return page


def tables_of(record: Record, round: int) -> tuple[tuple[TournamentTable, ...], tuple[str, ...]]:
    """A round's tables and byes. None is shown before its rooms are open."""
    return _shown(record, [one for one in record.pairings if one.round == round <= record.round])


def _view(record: Record, ranked: Sequence[standings.Standing], here: set[str]) -> TournamentOk:
    if record.is_arena:
        tables, byes = _shown(record, [t for t in record.in_play() if t.round <= record.round])
    else:
        tables, byes = tables_of(record, record.round)
    said, said_at = record.announcement, record.announced_at
    waiting_for = record.waiting_for if record.terms.auto_rounds else "organiser"
    seated = {number for table in record.in_play() for number in table.seats}
    return TournamentOk(
        id="",
        tournament=record.tournament,
        title=record.title,
        club=record.club,
        organiser=record.organiser,
        terms=record.terms,
        status=record.status,
        paused=record.paused,
        round=record.round,
        rounds=record.rounds,
        next_round_at=plan.next_round_at(record),
        ends_at=record.ends_at,
        tables=tables,
        byes=byes,
        standings=tuple(_standing(record, row, here, seated) for row in ranked),
        announcement=Announcement(said, said_at) if said and said_at else None,
        waiting_for=waiting_for if plan.is_between_rounds(record) else None,
        results=_latest_results(record) if record.is_arena else (),
    )


def _latest_results(record: Record) -> tuple[TournamentTable, ...]:
    ended = (one for one in record.pairings if one.ended_at)
    latest = sorted(ended, key=lambda one: one.ended_at or 0, reverse=True)[:_ARENA_RESULTS]
    return _shown(record, latest)[0]


def _shown(
    record: Record, pairings: Sequence[Pairing]
) -> tuple[tuple[TournamentTable, ...], tuple[str, ...]]:
    tables: list[TournamentTable] = []
    byes: list[str] = []
    for one in pairings:
        players = tuple(record.entrants[n].player if n else None for n in one.seats)
        result = one.places, one.forfeits, one.corrected
        if one.room:
            tables.append(TournamentTable(one.room, one.round, one.number, players, *result))
        else:
            byes += filter(None, players)
    return tuple(tables), tuple(byes)


def _standing(
    record: Record, row: standings.Standing, here: Container[str], seated: Container[int | None]
) -> Standing:
    one = record.entrants[int(row.player)]
    is_here = one.player in here
    status = _status(record, one, is_here or one.number in seated)
    score = row.rank, row.points, row.played, row.wins, row.tie_breaks
    return Standing(one.player, one.name, *score, status, is_here)


def _status(record: Record, entrant: Entrant, is_around: bool) -> str:
    if entrant.status not in ACTIVE:
        return "left"
    if record.status != "playing":
        return entrant.status
    return "in" if is_around else "absent" if record.is_arena else entrant.status
