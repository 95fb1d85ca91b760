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

from bench.training import trainer
from bench.training.recipes import INHERITED, RECIPES
from hopstar_engine.diamond.master.weights import Network, read


def main(
    folder: Annotated[Path, typer.Argument(help="Stages that are already there are kept.")],
    only: Annotated[str, typer.Option(help="Only networks with this in their names.")] = "",
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the rounds.")] = 1.0,
) -> None:
    """Train the master's networks from nothing, by self-play."""
    if not any(only in name for name in RECIPES):
        raise typer.BadParameter(f"The networks are: {', '.join(RECIPES)}.", param_hint="--only")
    (folder / "stages").mkdir(parents=True, exist_ok=True)
    with Progress(console=Console(stderr=True)) as progress:
        for name, (_, _, stages) in RECIPES.items():
            if only in name:
                _after(name, len(stages), folder, scale, progress).save(folder / name)


def _after(name: str, count: int, folder: Path, scale: float, progress: Progress) -> Network:
    """The network after so many stages of its recipe."""
    parent, games, stages = RECIPES[name]
    if not count:
        return (
            _after(parent, INHERITED, folder, scale, progress)
            if parent
            else trainer.initial_network()
        )
    path = folder / "stages" / f"{count}-{scale:g}-{name}"
    if not path.exists():
        network = _after(name, count - 1, folder, scale, progress)
        stage = stages[count - 1]
        stage = stage._replace(rounds=max(int(stage.rounds * scale), 1))
        task = progress.add_task(f"{name}, stage {count}", total=stage.rounds)
        trainer.train(network, games, stage, count, partial(progress.advance, task)).save(path)
    # Read back, so that a resumed run starts from the same rounded weights as an unbroken one.
    return read(path)


if __name__ == "__main__":
    typer.run(main)
