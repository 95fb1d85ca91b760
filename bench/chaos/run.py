"""One run: start the servers, play, break things, let the games end, and check."""

import asyncio
import itertools
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from bench.chaos import checker, faults
from bench.chaos.checker import Finding
from bench.chaos.tables import Table, Tally
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

_NODES = 3
_POLL_SECONDS = 0.05
_TRACEBACK = re.compile(r".*Traceback.*(?:(?:\n .*)+\n.*)?")


@dataclass(frozen=True)
class Plan:
    """The run ends early after `quiet_seconds` with no move, or `most_seconds` in all."""

    seed: int
    rooms: int
    moves: int
    faults: int
    quiet_seconds: float
    most_seconds: float
    bug: str | None


@dataclass(frozen=True)
class Outcome:
    games: int
    moves: int
    messages: int
    faults: Counter[str]
    seconds: float
    findings: list[Finding]


OnProgress = Callable[[int, int], object]
"""Takes the moves and the faults so far."""


def run(plan: Plan, on_progress: OnProgress) -> Outcome:
    began, tally = time.monotonic(), Tally()
    with _servers(plan.bug) as (redis, nodes):
        urls = [node.url for node in nodes]
        tables = [Table(n, urls, plan.seed, plan.most_seconds, tally) for n in range(plan.rooms)]
        clients = [client for table in tables for client in table.clients]
        saboteur = faults.Saboteur(redis, nodes, clients)
        uvloop.run(_play(plan, tables, saboteur, tally, on_progress))
        logs = checker.read_logs(redis.url)
        crashes = [
            Finding("error", "", f"a node logged: {traceback}")
            for node in nodes
            for traceback in _TRACEBACK.findall(node.output())
        ]
    journals = [journal for client in clients for journal in client.journals.values()]
    return Outcome(
        games=len(logs),
        moves=sum(len(checker.moves_in(log)) for log in logs.values()),
        messages=sum(len(journal.heard) for journal in journals),
        faults=saboteur.done,
        seconds=time.monotonic() - began,
        findings=[*checker.check(logs, journals), *tally.errors, *crashes],
    )


@contextmanager
def _servers(bug: str | None) -> Iterator[tuple[RedisServer, list[ServerProcess]]]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis = stack.enter_context(RedisServer(Path(folder)))
        flags = "--redis", redis.url, "--no-rate-limits", "--cpu-workers", 1
        nodes = [ServerProcess(*flags) for _ in range(_NODES)]
        for node in nodes:
            if bug:
                module = node.command.index("hopstar_server")
                node.command[module : module + 1] = "bench.chaos.planted", bug
            stack.callback(node.close)
            node.start(wait=False)
        for node in nodes:
            node.wait_until(node.ready)
        yield redis, nodes


async def _play(
    plan: Plan,
    tables: Sequence[Table],
    saboteur: faults.Saboteur,
    tally: Tally,
    on_progress: OnProgress,
) -> None:
    clients = [client for table in tables for client in table.clients]
    try:
        for client in clients:
            await client.connect()
        with suppress(TimeoutError):
            async with asyncio.timeout(plan.most_seconds), asyncio.TaskGroup() as group:
                tasks = [group.create_task(table.play()) for table in tables]
                tasks.append(group.create_task(_sabotage(plan, saboteur, tally)))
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
        await asyncio.gather(*(client.close() for client in clients))


async def _sabotage(plan: Plan, saboteur: faults.Saboteur, tally: Tally) -> None:
    """Faults are paced by moves, not by time, so each strikes games in full flow."""
    gap = plan.moves / (plan.faults + 1)
    for fault in itertools.islice(faults.schedule(plan.seed, _NODES), plan.faults):
        await _until_move(tally.moves + gap, tally)
        await saboteur.inflict(fault)
    await saboteur.all_mended()
    await _until_move(plan.moves, tally)
    tally.closing = True


async def _until_move(number: float, tally: Tally) -> None:
    while tally.moves < number:
        await asyncio.sleep(_POLL_SECONDS / 5)
