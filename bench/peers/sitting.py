"""Interleaved rounds of one workload, and their medians and ratios."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import median

from bench.load.report import Figures, Row
from bench.peers.servers import FOLDER, Hopstar, Peer


@dataclass(frozen=True)
class Workload:
    rooms: int
    plies: int
    pace_ms: int
    """Between a room's moves. At 0 it moves as soon as everybody has the last move."""
    browser: bool = False


def rounds(
    servers: Mapping[str, Hopstar | Peer], workload: Workload, count: int
) -> Iterator[tuple[str, Row]]:
    """Each round begins with the next server, so that a drift in speed favours none of them."""
    names = list(servers)
    for number in range(count):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            yield name, _measure(servers[name], workload)


def medians(runs: Mapping[str, list[Row]]) -> Figures:
    return {
        name: {figure: median(row[figure] for row in rows) for figure in rows[0]}
        for name, rows in runs.items()
    }


def ratios(figures: Figures, base: str) -> Figures:
    """The other servers' figures, divided by those of `base` that are not zero."""
    return {
        name: {figure: row[figure] / value for figure, value in figures[base].items() if value}
        for name, row in figures.items()
        if name != base
    }


def _measure(server: Hopstar | Peer, workload: Workload) -> Row:
    with server.run() as running:
        command = [
            *("node", str(FOLDER / "load.js"), running.client),
            f"--port={running.port}",
            f"--pids={','.join(map(str, running.pids))}",
            f"--rooms={workload.rooms}",
            f"--plies={workload.plies}",
            f"--pace={workload.pace_ms}",
            *(["--browser"] if workload.browser else []),
        ]
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    figures: Row = json.loads(printed.splitlines()[-1])
    return figures
