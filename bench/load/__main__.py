"""`python -m bench.load`."""

import resource
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any

import typer
import uvloop
from rich.console import Console

from bench.load import classroom, crowd, games, heavy, lifetime, moving, report, stress
from hopstar_engine.bots import levels
from hopstar_server.node.capacity import ROOM_BYTES

app = typer.Typer(
    help="Measure servers that this starts on loopback. It needs Linux and redis-server.",
    no_args_is_help=True,
    add_completion=False,
)


def _known_level(level: str) -> str:
    if level not in levels(games.GAME):
        raise typer.BadParameter(f"the levels are {', '.join(levels(games.GAME))}")
    return level


Level = Annotated[str, typer.Option(help="The CPUs' level.", callback=_known_level)]
Count = Annotated[int, typer.Option(min=1)]
Seconds = Annotated[float, typer.Option(min=0.01, help="How long each case is measured.")]
Pace = Annotated[float, typer.Option(min=0.001, help="Seconds from one move to a room's next.")]
Seed = Annotated[int, typer.Option(help="Fixes the games.")]
Json = Annotated[Path | None, typer.Option(dir_okay=False, help="Write the figures here too.")]

_SPARE_FILES = 100
_BEST = levels(games.GAME)[-1]


@app.command()
def rooms(
    context: typer.Context,
    size: Annotated[list[int] | None, typer.Option(min=1, show_default="500 and 5000")] = None,
    seconds: Seconds = 30,
    pace: Pace = 10,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """A move's cost and a room's memory, at each number of live rooms of three sockets."""
    sizes = size or [500, 5000]
    _allow_sockets(games.PLAYERS * max(sizes))
    _run(context, moving.rooms(sizes, seconds, pace, seed), json)


@app.command()
def long_game(
    context: typer.Context,
    rooms: Count = 50,
    length: Annotated[int, typer.Option(min=2, max=games.LONGEST)] = 1000,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """A move's cost in the first and the last tenth of long games, and that of opening them."""
    _allow_sockets(games.PLAYERS * rooms)
    _run(context, moving.long_game(rooms, length, seed), json)


@app.command()
def thinking(
    context: typer.Context,
    rooms: Count = 100,
    cpu_games: Count = 50,
    level: Level = _BEST,
    seconds: Seconds = 30,
    pace: Pace = 0.5,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """People's latency with and without games of CPUs on their node."""
    _allow_sockets(games.PLAYERS * rooms)
    _run(context, moving.thinking(rooms, cpu_games, level, seconds, pace, seed), json)


@app.command("heavy")
def beside_heavy_requests(
    context: typer.Context,
    imports: Count = 10,
    moves: Annotated[int, typer.Option(min=1, max=8000)] = 8000,
    connections: Annotated[int, typer.Option(min=1, max=300)] = 100,
    level: Level = _BEST,
    seconds: Seconds = 8,
    pace: Pace = 0.01,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """A quiet room's latency beside long imports, short imports and a flood of previews."""
    _run(context, heavy.heavy(imports, moves, connections, level, seconds, pace, seed), json)


@app.command("class")
def coached_class(
    context: typer.Context,
    pupils: Annotated[int, typer.Option(min=1, max=300)] = 40,
    hints: Count = 20,
    reviews: Count = 10,
    level: Level = _BEST,
    pace: Pace = 2,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """How long a class on one CPU worker waits for hints, reviews and the CPUs' replies."""
    if max(hints, reviews) > pupils:
        raise typer.BadParameter("a pupil asks for one hint and one review at most")
    _run(context, classroom.classroom(pupils, hints, reviews, level, pace, seed), json)


@app.command()
def spread(
    context: typer.Context,
    rooms: Count = 100,
    seconds: Seconds = 15,
    pace: Pace = 0.2,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """A room's three players on one node, and on a node each."""
    _allow_sockets(games.PLAYERS * rooms)
    _run(context, moving.spread(rooms, seconds, pace, seed), json)


@app.command()
def stores(
    context: typer.Context,
    rooms: Count = 100,
    seconds: Seconds = 15,
    pace: Pace = 0.2,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """The embedded store, beside Redis syncing every second and every write."""
    _allow_sockets(games.PLAYERS * rooms)
    _run(context, moving.stores(rooms, seconds, pace, seed), json)


@app.command()
def startup(context: typer.Context, starts: Count = 5, json: Json = None) -> None:
    """The time from starting a node until /readyz succeeds."""
    _run(context, lifetime.startup(starts), json)


@app.command("crowd")
def crowded_room(
    context: typer.Context,
    spectators: Count = 2000,
    moves: Annotated[int, typer.Option(min=1, max=crowd.MOST_MOVES)] = crowd.MOST_MOVES,
    pace: Pace = 0.5,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """When the last spectator has each move, and the players' latency with and without them."""
    _allow_sockets(spectators)
    _run(context, crowd.crowd(spectators, moves, pace, seed), json)


@app.command()
def churn(context: typer.Context, rooms: Count = 10_000, seed: Seed = 1, json: Json = None) -> None:
    """A node's memory as rooms are opened, played in and left."""
    _run(context, lifetime.churn(rooms, seed), json)


@app.command()
def pauses(
    context: typer.Context,
    rooms: Count = 5000,
    churn: Annotated[float, typer.Option(min=0.1, help="Rooms that come and go a second.")] = 20,
    seconds: Seconds = 60,
    pace: Pace = 10,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """A node's longest pause, beside the p99 of its moves, while rooms come and go."""
    _allow_sockets(games.PLAYERS * rooms)
    _run(context, stress.pauses(rooms, churn, seconds, pace, seed), json)


@app.command()
def overload(
    context: typer.Context,
    rooms: Count = 1000,
    times: Annotated[int, typer.Option(min=2, max=20)] = 10,
    mib: Annotated[int, typer.Option(min=1, help="The cap on the node's growth.")] = 256,
    pace: Pace = 10,
    seed: Seed = 1,
    json: Json = None,
) -> None:
    """Games in play on a node whose memory is capped, while many times as many try to begin."""
    _allow_sockets(games.PLAYERS * mib * 2**20 // ROOM_BYTES)
    _run(context, stress.overload(rooms, times, mib, pace, seed), json)


def _allow_sockets(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = count + _SPARE_FILES
    if 0 <= most < needed:
        raise typer.BadParameter(f"this needs {needed} open files, and `ulimit -Hn` is {most}")
    if 0 <= allowed < needed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, most))


def _run(
    context: typer.Context, scenario: Coroutine[Any, Any, report.Figures], json: Path | None
) -> None:
    name = str(context.info_name)
    with Console(stderr=True).status(f"Measuring {name}", refresh_per_second=1):
        figures = uvloop.run(scenario)
    report.show(figures)
    if json:
        settings = {key: value for key, value in context.params.items() if key != "json"}
        report.write(json, name, settings, figures)


if __name__ == "__main__":
    app()
