"""Train the master's networks from nothing, by self-play.

    python -m bench.training FOLDER [--only large-wide-king] [--scale 0.1]

Everything is seeded. Rounding differs between processors, so another machine gives networks of the
same strength rather than the same bytes.
"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from bench.training import course
from bench.training.syllabus import COURSES
from hopstar_engine.diamond.master import weights


def main(
    folder: Annotated[Path, typer.Argument(help="Networks that are already there are kept.")],
    only: Annotated[str, typer.Option(help="Only networks with this in their names.")] = "",
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the rounds.")] = 1.0,
) -> None:
    """Train the master's networks from nothing, by self-play."""
    if not any(only in name for name in COURSES):
        raise typer.BadParameter(f"The networks are: {', '.join(COURSES)}.", param_hint="--only")
    folder.mkdir(parents=True, exist_ok=True)
    with Progress(console=Console(stderr=True)) as progress:
        for name in COURSES:
            if only in name:
                _provide(name, folder, scale, progress)


def _provide(name: str, folder: Path, scale: float, progress: Progress) -> weights.Network:
    path = folder / name
    if not path.exists():
        parent, games, stages = COURSES[name]
        network = _provide(parent, folder, scale, progress) if parent else course.newborn()
        scaled = [stage._replace(rounds=max(int(stage.rounds * scale), 1)) for stage in stages]
        task = progress.add_task(name, total=sum(stage.rounds for stage in scaled))
        for stage in scaled:
            network = course.train(network, games, stage, partial(progress.advance, task))
        network.save(path)
    # Read back, so that a resumed run starts from the same rounded weights as an unbroken one.
    return weights.read(path)


if __name__ == "__main__":
    typer.run(main)
