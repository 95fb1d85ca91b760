"""`python -m bench.chaos`."""

import logging
from collections import Counter
from typing import Annotated, get_args

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table

from bench.chaos.checker import Kind
from bench.chaos.planted import BUGS
from bench.chaos.run import Outcome, Plan, run
from bench.chaos.setups import SETUPS
from bench.databases import DatabaseKind

_EXAMPLES = 3


def main(
    seed: Annotated[int, typer.Option(help="Fixes the tables, the moves and the faults.")] = 1,
    rooms: Annotated[int, typer.Option(min=1, help="Games under way at once.")] = 200,
    tournaments: Annotated[int, typer.Option(min=0, help="Under way at once.")] = 4,
    moves: Annotated[int, typer.Option(min=1, help="At least this many, by people.")] = 100_000,
    faults: Annotated[int, typer.Option(min=0)] = 100,
    redis: Annotated[str, typer.Option(help=f"The set-up: {', '.join(SETUPS)}.")] = "single",
    database: Annotated[DatabaseKind, typer.Option(help="The archive's.")] = DatabaseKind.SQLITE,
    wait_replicas: Annotated[int, typer.Option(min=0, max=1, help="For the nodes.")] = 0,
    only: Annotated[list[str] | None, typer.Option(help="Only this kind of fault.")] = None,
    plant: Annotated[str | None, typer.Option(help=f"A bug: {', '.join(BUGS)}.")] = None,
    quiet_seconds: Annotated[float, typer.Option(help="Give up after so long with no move.")] = 30,
    most_seconds: Annotated[float, typer.Option(help="Give up after so long in all.")] = 3600,
) -> None:
    """Play on three nodes, Redis and an archive while they fail. Exits with 1 on any finding."""
    if plant and plant not in BUGS:
        raise typer.BadParameter(f"the bugs are {', '.join(BUGS)}", param_hint="--plant")
    if redis not in SETUPS:
        raise typer.BadParameter(f"the set-ups are {', '.join(SETUPS)}", param_hint="--redis")
    # The client would warn of each gap and repeat, which the findings list anyway.
    logging.getLogger("hopstar_client").setLevel(logging.ERROR)
    plan = Plan(
        seed,
        rooms,
        tournaments,
        moves,
        faults,
        quiet_seconds,
        most_seconds,
        plant,
        redis,
        database,
        wait_replicas,
        only or (),
    )
    outcome = _run_showing_progress(plan)
    _report(outcome)
    fell_short = outcome.moves < moves or outcome.faults.total() < faults
    if fell_short:
        print(f"The run stopped short of {moves:,} moves and {faults} faults.")
    raise typer.Exit(1 if outcome.findings or fell_short else 0)


def _run_showing_progress(plan: Plan) -> Outcome:
    console = Console(stderr=True)
    columns = "{task.description}", MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True) as progress:
        moved = progress.add_task("Moves", total=plan.moves)
        broken = progress.add_task("Faults", total=plan.faults)

        def show(moves: int, faults: int) -> None:
            if not console.is_terminal and faults // 10 > progress.tasks[broken].completed // 10:
                console.print(f"{moves:,} moves, {faults} faults")
            progress.update(moved, completed=moves)
            progress.update(broken, completed=faults)

        return run(plan, show)


def _report(outcome: Outcome) -> None:
    found = Counter(finding.kind for finding in outcome.findings)
    table = Table(show_header=False)
    table.add_column()
    table.add_column(justify="right")
    for section in (
        {
            "seconds": round(outcome.seconds),
            "games": outcome.games,
            "moves": outcome.moves,
            "messages checked": outcome.messages,
            "games checked in the archive": outcome.archived,
            "rows checked in players' lists": outcome.listed,
            "tournaments": outcome.tournaments,
            "their tables": outcome.tables,
            "tables with a forfeit": outcome.forfeited,
            "faults": outcome.faults.total(),
            "logs repaired": outcome.repairs,
        },
        dict(sorted(outcome.faults.items())),
        {kind: found[kind] for kind in get_args(Kind)},
    ):
        for name, count in section.items():
            table.add_row(name, f"{count:,}")
        table.add_section()
    Console().print(table)
    for kind in found:
        for finding in [one for one in outcome.findings if one.kind == kind][:_EXAMPLES]:
            print(f"{kind}: {finding.room} {finding.detail}")


if __name__ == "__main__":
    typer.run(main)
