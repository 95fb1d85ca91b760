"""`python -m bench.archive`."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from bench.archive import cost, lag, pages
from bench.archive.filling import fill
from bench.archive.models import Model, play_models
from bench.archive.population import Cast, batches
from bench.archive.rig import Rig, rig
from bench.databases import ArchiveSite, DatabaseKind, archive_site
from bench.load import report
from bench.load.report import Figures

_BOT, _FRIEND, *_REGULARS = _TOKENS = [f"archive-benchmark-player-{n:02}" for n in range(12)]
_GAMES_EACH = 200
_POSTGRES_SETTINGS = "fsync=on", "max_wal_size=4GB"


class Part(StrEnum):
    PAGES = "pages"
    COST = "cost"
    LAG = "lag"


@dataclass(frozen=True)
class Plan:
    size: int
    small: int
    rounds: int
    games: int
    seed: int
    parts: Sequence[Part]


def main(
    database: Annotated[list[DatabaseKind] | None, typer.Option(help="Only this one.")] = None,
    size: Annotated[int, typer.Option(min=100, help="Games in the large archive.")] = 1_000_000,
    small: Annotated[int, typer.Option(min=100, help="Games in the small one.")] = 10_000,
    rounds: Annotated[int, typer.Option(min=1, help="For each ratio.")] = 3,
    games: Annotated[int, typer.Option(min=2, help="Played in a paced round.")] = 20,
    only: Annotated[list[Part] | None, typer.Option(help="Only this measurement.")] = None,
    seed: int = 1,
    json: Annotated[Path | None, typer.Option(help="Also write the figures here.")] = None,
) -> None:
    """Fill an archive, and measure a page of games, a move's cost, and the list's lag."""
    if small > size:
        raise typer.BadParameter("must not be more than --size", param_hint="--small")
    plan, figures = Plan(size, small, rounds, games, seed, only or list(Part)), Figures()
    with TemporaryDirectory() as folder:
        models, (bot, friend, *regulars) = play_models(Path(folder), _TOKENS)
    cast = Cast(regulars, min(_GAMES_EACH, small // 2 // len(regulars)), friend, bot)
    for kind in database or DatabaseKind:
        figures |= _measure(kind, plan, models, cast)
        if json:
            report.write(json, "archive", asdict(plan), figures)


def _measure(kind: DatabaseKind, plan: Plan, models: Sequence[Model], cast: Cast) -> Figures:
    figures = Figures()

    def note(part: Part, found: Figures) -> None:
        print(f"\n{kind}: {part}")
        report.show(found)
        figures.update({f"{kind}, {part}, {case}": row for case, row in found.items()})

    def filled(stack: ExitStack, name: str, size: int) -> Rig:
        began = time.monotonic()
        site = stack.enter_context(archive_site(kind, Path(folder, name), *_POSTGRES_SETTINGS))
        count = fill(site, batches(models, cast, size, plan.seed))
        print(f"{kind}: {count:,} games filled in {time.monotonic() - began:.0f} s", flush=True)
        return stack.enter_context(rig(kind, site))

    with TemporaryDirectory() as folder, ExitStack() as outer:
        large = filled(outer, "large", plan.size)
        if Part.PAGES in plan.parts:
            with ExitStack() as inner:
                urls = filled(inner, "small", plan.small).node.url, large.node.url
                timing = pages.measure(urls, _REGULARS, _BOT, cast.friend, plan.rounds)
                note(Part.PAGES, uvloop.run(timing))
        if Part.COST in plan.parts:
            with rig(kind, ArchiveSite(Path(folder, "bare", "data")), archiving=False) as bare:
                costs = cost.measure(bare, large, plan.games, plan.rounds, plan.seed)
                note(Part.COST, uvloop.run(costs))
        if Part.LAG in plan.parts:
            note(Part.LAG, uvloop.run(lag.measure(large.node.url, 2 * plan.games, plan.seed)))
    return figures


if __name__ == "__main__":
    typer.run(main)
