"""Making a tournament, entering it and reading it."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from hopstar_protocol import tournaments as messages
from hopstar_protocol.codes import fold_code, make_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import TimeControl
from hopstar_server import rights
from hopstar_server.archive import tournament_rows
from hopstar_server.archive.tournament_rows import Ask, Record
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller
from hopstar_server.node.tournaments import pages
from hopstar_server.node.watcher import Watcher
from hopstar_server.room import chat, names, opening, seating
from hopstar_server.tournament.pairing import MAX_PLAYERS
from hopstar_server.tournament.standings import POINTS, TIE_BREAKS

_CLOCK = TimeControl(per_move_ms=60_000)
_ARENA_MS = 30 * 60_000


async def create(caller: Caller, request: messages.TournamentCreate) -> messages.TournamentCreateOk:
    caller.require("create")
    club = fold_code(request.club) if request.club is not None else None
    if club == "":
        raise rights.refusal("members_only")
    title = (request.title or "").strip() or None
    if title and not club:
        chat.require_clean(title, caller.node.context.policy.screen)
    new = Record(
        tournament=make_code(caller.identity.secret_for(request, "code")),
        title=title,
        club=club,
        organiser=caller.player,
        terms=_terms(caller, request, club),
        secret=caller.identity.secret_for(request, "secret").hex(),
        capacity=MAX_PLAYERS[request.system],
        rounds=None if request.system == "arena" else request.rounds,
        active_at=caller.now(),
    )
    quotas.take(caller.quotas.organising[caller.address], "organising")
    most = caller.quotas.limits.tournaments_at_once
    await (await caller.archive()).tournaments.create(caller.asker, new, most)
    await caller.publish()
    return messages.TournamentCreateOk(request.id, new.tournament)


async def read(
    caller: Caller, request: messages.Tournament, follower: Watcher | None
) -> messages.TournamentOk:
    record, view = await find(caller, request)
    code, pages_here = record.tournament, caller.node.archiving.director.pages
    is_told = _hears_announcements(caller, record)

    async def current() -> messages.TournamentChanged:
        return as_notice((await pages_here.get(code)).view)

    def as_notice(view: messages.TournamentOk) -> messages.TournamentChanged:
        return messages.TournamentChanged(view if is_told else replace(view, announcement=None))

    if follower:
        view = (await caller.node.tournaments.follow(follower, (code, is_told), current)).view
    view = replace(as_notice(view).view, id=request.id)
    if request.round is None:
        return view
    tables, byes = pages.tables_of(record, request.round)
    return replace(view, tables=tables, byes=byes)


async def join(caller: Caller, request: messages.TournamentJoin) -> None:
    queries = (await caller.archive()).tournaments
    if request.player is not None:
        await direct(caller, request, partial(queries.readmit, player=request.player))
        return
    most = caller.quotas.limits.tournaments_at_once
    await queries.join(await ask(caller, request), name_among_strangers(caller), most)
    await caller.publish()


async def leave(caller: Caller, request: messages.TournamentLeave) -> None:
    queries = (await caller.archive()).tournaments
    if request.player in (None, caller.player):
        await direct(caller, request, queries.leave)
    else:
        await direct(caller, request, partial(queries.remove, player=request.player))


async def find(caller: Caller, request: messages.AboutTournament) -> pages.Page:
    """The request's tournament, which lets this caller in. Wrong codes count against the address.

    As at a table, the caller's rights let them look, so that a poll needs no query of its own.
    """
    code, own = fold_code(request.tournament), caller.rights
    wrong = caller.quotas.wrong_codes[caller.address]
    is_own = code in own.organises or any(one.tournament == code for one in own.tournaments)
    try:
        if not code.isalnum():
            raise tournament_rows.unknown_tournament()
        page = await caller.node.archiving.director.pages.get(code)
    except Refusal as refusal:
        if refusal.reason == "unknown_tournament":
            quotas.take(wrong, "wrong_codes")
        raise
    club = page.record.club
    # Past the limit, a right guess must get the same answer as a wrong one.
    if not (is_own or own.membership(club)):
        quotas.require(wrong, "wrong_codes")
    if club and not own.membership(club):
        raise rights.refusal("members_only")
    if own.sheltered and not club:
        raise rights.refusal("sheltered")
    return page


async def ask(caller: Caller, request: messages.AboutTournament) -> Ask:
    """Find the tournament, and pay for a change to it."""
    code = (await find(caller, request)).record.tournament
    quotas.take(caller.quotas.organising[caller.address], "organising")
    return Ask(code, caller.asker, caller.identity.request_key(request), caller.now())


async def direct(
    caller: Caller, request: messages.AboutTournament, change: Callable[[Ask], Awaitable[None]]
) -> None:
    """Make a change, and carry it to the tables before the reply."""
    asked = await ask(caller, request)
    await change(asked)
    await caller.node.archiving.director.advance(asked.tournament)
    await caller.refresh()


def _terms(caller: Caller, request: messages.TournamentCreate, club: str | None) -> messages.Terms:
    game, size, system = request.game, request.table_size, request.system
    options = {"players": size, **(request.options or {})}
    if options["players"] != size:
        raise Refusal("bad_request", f"`options.players` must agree with the `table_size`, {size}.")
    state = opening.even_start(game, options)
    seating.vacant_seat(game, f"cpu:{request.cpu_level}", "", "cpu_level")
    member, points = caller.rights.membership(club), POINTS[system, size]
    return messages.Terms(
        game=state.game,
        options=dict(state.options),
        system=system,
        table_size=size,
        odd=request.odd,
        cpu_level=request.cpu_level,
        cpu_pace_ms=opening.CPU_PACE_MS if request.cpu_pace_ms is None else request.cpu_pace_ms,
        clock=request.clock or _CLOCK,
        chat=chat.strictest(request.chat or "phrases", member.chat if member else "text"),
        wait_ms=request.wait_ms,
        auto_rounds=request.auto_rounds or system == "arena",
        duration_ms=(request.duration_ms or _ARENA_MS) if system == "arena" else None,
        points=points.places,
        bye_points=points.bye,
        tie_breaks=TIE_BREAKS[system],
        rated=request.rated,
    )


def _hears_announcements(caller: Caller, record: Record) -> bool:
    """A stranger's words reach a page only if they would reach that person at a table."""
    return bool(record.club) or (
        may_use_text(caller) and record.organiser not in caller.rights.blocked
    )


def name_among_strangers(caller: Caller) -> str | None:
    name = names.outside_clubs(caller.person)
    return None if name and caller.node.context.policy.screen.fault(name, name=True) else name


def may_use_text(caller: Caller) -> bool:
    card = caller.rights.membership(caller.rights.card)
    return card is None or card.chat == "text"
