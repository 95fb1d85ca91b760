"""The command that runs a sitting."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bench.load import report
from bench.peers.servers import FOLDER, Hopstar, Peer
from bench.peers.sitting import Workload, medians, ratios, rounds


class PeerName(StrEnum):
    colyseus = "colyseus"
    boardgameio = "boardgameio"


class Fsync(StrEnum):
    everysec = "everysec"
    always = "always"


class WorkloadName(StrEnum):
    flat = "flat"
    paced = "paced"
    tables = "tables"


WORKLOADS = {
    WorkloadName.flat: Workload(rooms=500, plies=100, pace_ms=0),
    WorkloadName.paced: Workload(rooms=500, plies=30, pace_ms=500),
    WorkloadName.tables: Workload(rooms=1000, plies=6, pace_ms=10_000, browser=True),
}
_INSTALLED_HOPSTAR = Path(sys.executable).with_name("hopstar")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    hopstar: Annotated[
        list[Path], typer.Option(exists=True, dir_okay=False, help="A `hopstar` executable.")
    ] = [_INSTALLED_HOPSTAR],  # noqa: B006
    fsync: Annotated[list[Fsync], typer.Option(help="Redis's `appendfsync`.")] = [Fsync.everysec],  # noqa: B006
    peer: list[PeerName] = [*PeerName],  # noqa: B006
    workload: list[WorkloadName] = [WorkloadName.flat, WorkloadName.paced],  # noqa: B006
    round_count: Annotated[int, typer.Option("--rounds", min=1)] = 5,
    rooms: Annotated[int | None, typer.Option(min=1, help="Instead of the workload's.")] = None,
    warm_up: Annotated[float, typer.Option(min=0, help="Seconds that Hopstar first idles.")] = 10,
    json: Annotated[Path | None, typer.Option(help="Also write the medians here.")] = None,
) -> None:
    """Measure Hopstar beside other servers. Each of the first four options can be repeated."""
    if not (FOLDER / "node_modules").is_dir():
        sys.exit(f"The peers are not installed. Run `npm install` in {FOLDER}.")
    servers: dict[str, Hopstar | Peer] = {}
    for number, program in enumerate(hopstar, 1):
        print(f"hopstar {number} is {program}")
        for policy in fsync:
            servers[f"hopstar {number} {policy}"] = Hopstar(program.absolute(), policy, warm_up)
    bases = [*peer, next(iter(servers))] if len(servers) > 1 else [*peer]
    servers |= {name: Peer(name) for name in peer}

    everything: report.Figures = {}
    for name in workload:
        chosen = replace(WORKLOADS[name], rooms=rooms or WORKLOADS[name].rooms)
        runs: dict[str, list[report.Row]] = {server: [] for server in servers}
        for server, row in rounds(servers, chosen, round_count):
            print(f"{name}, {server}: {row}", file=sys.stderr)
            runs[server].append(row)
        figures = medians(runs)
        print(f"\n{name}: medians")
        report.show(figures)
        for base in bases:
            print(f"\n{name}: ratios to {base}")
            report.show(ratios(figures, base))
        everything |= {f"{name}, {server}": row for server, row in figures.items()}
    if json:
        settings = {"hopstar": [*map(str, hopstar)], "rounds": round_count, "rooms": rooms}
        report.write(json, "peers", dict(settings), everything)


if __name__ == "__main__":
    app()
