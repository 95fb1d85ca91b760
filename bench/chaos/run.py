"""One run: start the servers, play, break things, let the games end, and check."""

import asyncio
import itertools
import re
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import uvloop

from bench.chaos import archive_checker, archiving, checker, faults, tournament_checker
from bench.chaos.checker import Finding
from bench.chaos.setups import SETUPS, Setup
from bench.chaos.tables import Table, Tally
from bench.chaos.tournaments import Series
from bench.chaos.tripwire import Tripwire
from bench.chaos.witness import Witness
from bench.databases import ArchiveSite, DatabaseKind, archive_site
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

_NODES = 3
_POLL_SECONDS = 0.05
_LOGGED_ERROR = re.compile(r"^.*(?:Traceback|log cannot be repaired).*(?:(?:\n .*)+\n.*)?", re.M)


@dataclass(frozen=True)
class Plan:
    """The run ends early after `quiet_seconds` with no move, or `most_seconds` in all."""

    seed: int
    rooms: int
    tournaments: int
    moves: int
    faults: int
    quiet_seconds: float
    most_seconds: float
    bug: str | None
    setup: str
    database: DatabaseKind
    wait_replicas: int
    kinds: Sequence[str]
    """The kinds of fault to inflict, or with none given, all that the set-up has."""


@dataclass(frozen=True)
class Outcome:
    games: int
    moves: int
    messages: int
    archived: int
    """The finished games that were looked for in the archive."""
    listed: int
    """The rows of all the players' lists."""
    tournaments: int
    tables: int
    forfeited: int
    """The tournaments' tables at which somebody forfeited."""
    faults: Counter[str]
    repairs: int
    seconds: float
    findings: list[Finding]


OnProgress = Callable[[int, int], object]
"""Takes the moves and the faults so far."""


def run(plan: Plan, on_progress: OnProgress) -> Outcome:
    began, tally = time.monotonic(), Tally()
    tables: list[Table] = []
    with _servers(plan, lambda: [table.code for table in tables]) as servers:
        redis, archive, nodes, tripwire = servers
        urls = [node.process.url for node in nodes]
        tables += [Table(n, urls, plan.seed, plan.most_seconds, tally) for n in range(plan.rooms)]
        series = [
            Series(n, urls, plan.seed, plan.most_seconds, tally) for n in range(plan.tournaments)
        ]
        clients = _clients(tables, series)
        saboteur = faults.Saboteur(redis, archive, nodes, clients, tripwire if series else None)
        if unknown := set(plan.kinds) - set(saboteur.kinds):
            raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(saboteur.kinds)}")
        # A node opens its archive a moment after it is ready, and the first faults should find it.
        uvloop.run(archiving.read_lists(urls, [secrets.token_urlsafe() for _ in urls]))
        uvloop.run(_play(plan, tables, series, saboteur, tally, on_progress))
        for node in nodes:
            node.process.wait_until(node.process.ready)
        primaries = [primary.url for primary in redis.primaries()]
        archiving.wait_for_marks(primaries)
        stored = checker.read_entries(primaries)
        # The tables come first, as asking for a list makes a node catch up on its games.
        with archive.connect() as db:
            archived = archive_checker.read_archive(db)
            held = tournament_checker.read_tournaments(db)
        lists = uvloop.run(archiving.read_lists(urls, [client.token for client in clients]))
        output = "\n".join(node.process.output() for node in nodes)
    logs = {room: checker.decode(entries) for room, entries in stored.items()}
    errors = [
        Finding("error", "", f"a node logged: {error}") for error in _LOGGED_ERROR.findall(output)
    ]
    journals = [journal for client in clients for journal in client.journals.values()]
    pages = {code: msgspec.to_builtins(page) for one in series for code, page in one.pages.items()}
    calls = [call for client in clients for call in client.calls]
    paired = [table for one in held.values() for table in one.pairings if table.room]
    return Outcome(
        games=len(logs),
        moves=sum(len(checker.moves_in(log)) for log in logs.values()),
        messages=sum(len(journal.heard) for journal in journals),
        archived=len(archive_checker.finished(stored)),
        listed=sum(map(len, lists.values())),
        tournaments=len(held),
        tables=len(paired),
        forfeited=sum(bool(table.forfeits) for table in paired),
        faults=saboteur.done,
        repairs=output.count("log repaired"),
        seconds=time.monotonic() - began,
        findings=[
            *checker.check(logs, journals, tournament_checker.rooms_of_tournaments(logs)),
            *tournament_checker.check_tournaments(logs, held, pages, calls),
            *archive_checker.check_archive(stored, archived),
            *archive_checker.check_lists(stored, lists),
            *tally.errors,
            *errors,
        ],
    )


@contextmanager
def _servers(
    plan: Plan, live_rooms: Callable[[], Sequence[str]]
) -> Iterator[tuple[Setup, ArchiveSite, list[faults.Node], Tripwire]]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        folders = (Path(folder, str(number)) for number in itertools.count())

        def start_redis(*arguments: object, config: str = "") -> RedisServer:
            return stack.enter_context(RedisServer(next(folders), *arguments, config=config))

        redis, nodes = SETUPS[plan.setup](start_redis, live_rooms), []
        archive = stack.enter_context(archive_site(plan.database, Path(folder)))
        tripwire = Tripwire(Path(folder, "tripwire"))
        for _ in range(_NODES):
            single = plan.setup == "single"
            link = stack.enter_context(Proxy(redis.primaries()[0].port)) if single else None
            process = _node_process(plan, link.redis_url if link else redis.url, archive, tripwire)
            stack.callback(process.close)
            nodes.append(faults.Node(process.start(wait=False), link))
        for node in nodes:
            node.process.wait_until(node.process.ready)
        yield redis, archive, nodes, tripwire


def _node_process(plan: Plan, url: str, archive: ArchiveSite, tripwire: Tripwire) -> ServerProcess:
    flags = "--wait-replicas", plan.wait_replicas, "--no-rate-limits", "--cpu-workers", 1
    process = ServerProcess("--redis", url, *archive.flags, *flags)
    module = process.command.index("hopstar_server")
    process.command[module : module + 1] = "bench.chaos.node", str(tripwire.folder), plan.bug or ""
    return process


def _clients(tables: Sequence[Table], series: Sequence[Series]) -> list[Witness]:
    groups: list[Table | Series] = [*tables, *series]
    return [client for group in groups for client in group.clients]


async def _play(
    plan: Plan,
    tables: Sequence[Table],
    series: Sequence[Series],
    saboteur: faults.Saboteur,
    tally: Tally,
    on_progress: OnProgress,
) -> None:
    groups: list[Table | Series] = [*tables, *series]
    try:
        for one in groups:
            await one.connect()
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.most_seconds), asyncio.TaskGroup() as group:
                tasks = [group.create_task(one.play()) for one in groups]
                tasks.append(group.create_task(_sabotage(plan, saboteur, tables, tally)))
                moves, moved_at = 0, time.monotonic()
                while not all(task.done() for task in tasks):
                    await asyncio.sleep(_POLL_SECONDS)
                    on_progress(tally.moves, saboteur.done.total())
                    if tally.moves > moves or saboteur.busy:
                        moves, moved_at = tally.moves, time.monotonic()
                    elif time.monotonic() > moved_at + plan.quiet_seconds:
                        for task in tasks:
                            task.cancel()
    finally:
        await saboteur.all_mended()
        await asyncio.gather(*(client.close() for client in _clients(tables, series)))


async def _sabotage(
    plan: Plan, saboteur: faults.Saboteur, tables: Sequence[Table], tally: Tally
) -> None:
    """Faults are paced by moves, not by time, so each strikes games in full flow."""
    gap = plan.moves / (plan.faults + 1)
    all_move = partial(_until_all_move, tables, plan.quiet_seconds, tally)
    schedule = faults.schedule(plan.seed, plan.kinds or saboteur.kinds, _NODES)
    with suppress(TimeoutError):
        for number, fault in enumerate(itertools.islice(schedule, plan.faults), 1):
            await _until_move(max(number * gap, tally.moves + gap / 4), tally)
            await saboteur.inflict(fault, all_move)
        await saboteur.all_mended()
        await _until_move(plan.moves, tally)
    tally.closing = True


async def _until_all_move(tables: Sequence[Table], seconds: float, tally: Tally) -> None:
    """Raises `TimeoutError` for a table that stands still, before a later fault can free it."""
    # Two moves, as one may have been on its way already.
    goals = {table: table.moves + 2 for table in tables}
    deadline = time.monotonic() + seconds
    while stuck := [table for table, goal in goals.items() if table.moves < goal]:
        if time.monotonic() > deadline:
            detail = f"nobody moved for {seconds:g} s, with nothing broken"
            tally.errors += [Finding("stuck", table.code, detail) for table in stuck]
            raise TimeoutError
        await asyncio.sleep(_POLL_SECONDS)


async def _until_move(number: float, tally: Tally) -> None:
    while tally.moves < number:
        await asyncio.sleep(_POLL_SECONDS / 5)
