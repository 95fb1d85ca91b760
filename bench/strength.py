"""Measure the master against its targets, and fail if one is missed.

    python -m bench.strength [duels] [three] [crowds] [puzzles] [spoilers] [clock] [--games 100]

The master thinks by the clock, so the figures need a quiet machine.
"""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from statistics import mean
from typing import Annotated, NamedTuple

import typer
from rich.progress import track

from hopstar_arena.match import play_match
from hopstar_arena.rating import interval
from hopstar_arena.terms import read_terms
from hopstar_engine import State, new_game
from hopstar_engine.bots import choose_move, warm_up
from hopstar_engine.state import Options
from tests.engine.diamond.spoilers import Spoiler, homebody, parker

PRESETS = ("standard", "ten", "kingless", "chinese")
PUZZLES = {"chinese": 30, "standard": 35, "ten": 22}
QUICK = 0.05
HASTY = 0.005


class Row(NamedTuple):
    test: str
    figure: str
    is_met: bool


def against_strong(preset: str, players: int, games: int, target: float) -> Row:
    options = [f"preset={preset}", f"players={players}"]
    terms = read_terms("master", "strong", "diamond", options, QUICK, opening=2, seed=0)
    scores = [result.score for result in play_match(terms, games, jobs=1)]
    low, high = interval(mean(scores), len(scores))
    figure = f"first in {sum(scores):g} of {len(scores)} ({low:.1%} to {high:.1%})"
    return Row(f"{preset}, {players} players, against strong", figure, mean(scores) >= target)


def duels(games: int) -> Iterator[Row]:
    return (against_strong(preset, 2, games, 0.9) for preset in PRESETS)


def three(games: int) -> Iterator[Row]:
    yield against_strong("standard", 3, games, 0.7)


def crowds(games: int) -> Iterator[Row]:
    return (against_strong("chinese", players, games, 0.7) for players in (4, 6))


def puzzles(_games: int) -> Iterator[Row]:
    for preset, target in PUZZLES.items():
        state, moves = new_game("diamond", {"preset": preset, "players": 1}), 0
        while state.turn is not None:
            state, moves = state.play(choose_move(state, "master", 1.0)), moves + 1
        is_met = state.reason == "finished" and moves <= target
        yield Row(f"{preset}, puzzle", f"{moves} moves", is_met)


def spoilers(games: int) -> Iterator[Row]:
    """Every preset, seating and swap rule in turn. A parker keeps one to three holes."""
    settings = list(product(PRESETS, ("facing", "diagonal"), (True, False)))
    for name in ("a parker", "a stay-at-home"):
        ends = []
        for seed in _counting(games):
            preset, seating, swap = settings[seed % len(settings)]
            chance = Random(seed)
            state = new_game("diamond", {"preset": preset, "seating": seating, "swap": swap})
            own, other = state.layout()["seats"]
            holes = [hole for hole in own["goal"] if hole in other["home"]] or other["home"]
            parked = chance.sample(holes, min(chance.randint(1, 3), len(holes)))
            ends.append(_spoil(state, parker(parked) if name == "a parker" else homebody, chance))
        won = sum(end.places == (1, 2) for end in ends)
        finished = sum(end.places == (1, 2) and end.reason == "finished" for end in ends)
        yield Row(f"against {name}", f"won {won} of {games}, {finished} by finishing", won == games)


def _spoil(state: State, spoiler: Spoiler, chance: Random) -> State:
    while state.turn is not None:
        move = spoiler(state, chance) if state.turn else choose_move(state, "master", HASTY)
        state = state.play(move)
    return state


def clock(games: int) -> Iterator[Row]:
    """Positions from all stages of games between `normal` CPUs, at tables of every size."""
    tables: list[Options] = [{"players": 1}, {}, {"players": 3}, {"camp": "tip", "players": 6}]
    states = []
    for options in tables:
        state, game = new_game("diamond", options), []
        while state.turn is not None:
            game.append(state)
            state = state.play(choose_move(state, "normal", seed=0))
        states += Random(0).choices(game, k=games)
    Random(0).shuffle(states)
    for seconds, count in ((0.01, 4 * games), (QUICK, 2 * games), (1.0, max(games // 5, 1))):
        times = []
        for index in _counting(count):
            began = time.perf_counter()
            choose_move(states[index], "master", seconds)
            times.append(time.perf_counter() - began)
        figure = f"longest of {count} moves {max(times) * 1e3:.1f} ms, mean {mean(times) * 1e3:.1f}"
        is_met = max(times) <= seconds + max(seconds / 10, 0.01)
        yield Row(f"given {seconds * 1e3:g} ms", figure, is_met)


def _counting(count: int) -> Iterator[int]:
    return iter(track(range(count), "Playing", transient=True, disable=not sys.stdout.isatty()))


PARTS: dict[str, Callable[[int], Iterator[Row]]] = {
    part.__name__: part for part in (duels, three, crowds, puzzles, spoilers, clock)
}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="All by default.")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games for each figure.")] = 100,
) -> None:
    """Measure the master against its targets."""
    if not PARTS.keys() >= set(parts or ()):
        raise typer.BadParameter(f"The parts are: {', '.join(PARTS)}.")
    warm_up()
    missed = 0
    for part in parts or PARTS:
        for row in PARTS[part](games):
            print(f"{row.test}: {row.figure}{'' if row.is_met else ' MISSED'}", flush=True)
            missed += not row.is_met
    if missed:
        sys.exit(f"Targets missed: {missed}.")


if __name__ == "__main__":
    typer.run(main)
