"""`python -m bench.tournament`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from bench.databases import DatabaseKind
from bench.load import games, report
from bench.load.report import Figures
from bench.tournament import projecting, seating
from bench.tournament.servers import NAMES, servers

app = typer.Typer(add_completion=False)


class Part(StrEnum):
    SEATS = "seats"
    PROJECTOR = "projector"


@app.command()
def main(
    context: typer.Context,
    only: Annotated[Part | None, typer.Option(show_default="both")] = None,
    players: Annotated[int, typer.Option(min=4, max=512, help="To seat.")] = 400,
    rounds: Annotated[int, typer.Option(min=1, max=50, help="To seat them for.")] = 3,
    table_size: Annotated[int, typer.Option(min=2, max=3, help="To seat them at.")] = 3,
    database: Annotated[
        DatabaseKind | None,
        typer.Option(help="Seat on the embedded server, or on two nodes.", show_default="both"),
    ] = None,
    boards: Annotated[int, typer.Option(min=1, max=20, help="On the projector.")] = 20,
    moves: Annotated[int, typer.Option(min=1, max=games.LONGEST, help="On each board.")] = 20,
    pace: Annotated[float, typer.Option(min=0.01, help="Mean seconds between those.")] = 1,
    seed: Annotated[int, typer.Option(help="Fixes the games and their timing.")] = 1,
    screenshot: Annotated[Path | None, typer.Option(help="Of the projector, at the end.")] = None,
    json: Annotated[Path | None, typer.Option(dir_okay=False, help="For the figures.")] = None,
) -> None:
    """Time a round's seating and the projector. Exits with 1 if a board is left behind."""
    seats, wall = Figures(), Figures()
    if only != Part.PROJECTOR:
        for kind in [database] if database else DatabaseKind:
            with servers(kind) as running:
                measuring = seating.measure(running, players, table_size, rounds, seed)
                seats[NAMES[kind]] = uvloop.run(measuring)
        report.show(seats)
    if only != Part.SEATS:
        with servers(DatabaseKind.SQLITE) as running:
            measuring = projecting.measure(running, boards, moves, pace, seed, screenshot)
            wall["projector"] = uvloop.run(measuring)
        report.show(wall)
    if json:
        paths = "json", "screenshot"
        settings = {name: value for name, value in context.params.items() if name not in paths}
        report.write(json, "tournament", settings, seats | wall)
    raise typer.Exit(any(row["boards left behind"] for row in wall.values()))


if __name__ == "__main__":
    app()
