"""A recipe for each network: which one it starts from, which games it plays, and how many."""

from collections.abc import Iterator
from typing import NamedTuple

from bench.training.trainer import Stage
from hopstar_engine.diamond.master.weights import file_name
from hopstar_engine.diamond.options import read_options
from hopstar_engine.diamond.rules import Rules, rules_for
from hopstar_engine.state import Options


class Recipe(NamedTuple):
    parent: str | None
    games: list[Rules]
    stages: list[Stage]


class Army(NamedTuple):
    """One board, camp and choice of king, and the rounds of each stage of its training."""

    options: Options
    alone: tuple[int, ...]
    duelling: tuple[int, ...]
    """Empty for no network of its own for two players."""
    general: tuple[int, ...]


INHERITED = 2
"""A network starts from its parent as it was after this many stages."""

_ARMIES = (
    Army({"preset": "chinese"}, (600, 800), (600, 2400), (1500, 3000)),
    Army({"preset": "standard"}, (600,), (400, 2200), (1500, 4500)),
    Army({"preset": "ten"}, (400,), (200, 900), (800, 1500)),
    Army({"preset": "kingless"}, (300,), (150, 600), (800, 1200)),
    Army({"camp": "tip"}, (200,), (), (800,)),
    Army({"board": "small", "king": False}, (150,), (), (600,)),
    Army({"board": "small", "camp": "tip"}, (150,), (), (600,)),
    Army({"board": "small", "camp": "tip", "king": False}, (150,), (), (600,)),
)

_SOLO_ENDINGS = Stage(
    250, depth=1, rate=4e-3, reuse=2, window=8192, trace=0.3, exploring=0.3, growing=80
)
_SOLO = Stage(0, depth=1, rate=2e-3, reuse=4, window=65_536, trace=0.3, exploring=0.7)
_SHALLOW_DUEL = Stage(1200, depth=1, rate=8e-4, reuse=3, window=65_536, trace=0.5, exploring=0.2)
_GENERAL = _SHALLOW_DUEL._replace(rate=6e-4, window=200_000, exploring=0.15)
_DEEP_DUEL = Stage(0, depth=3, rate=5e-4, reuse=8, window=400_000, trace=0.5, exploring=0.15)


def _games(options: Options, *changes: Options) -> list[Rules]:
    return [rules_for(*read_options({**options, **change})) for change in changes]


def _general_games(options: Options) -> list[Rules]:
    """The mix of games for an army's general network."""
    pairs: list[Options] = [{"seating": "facing"}, {"seating": "diagonal"}, {"foreign": "open"}]
    crowds = (3, 3, 3, 3) if read_options(options).camp == "wide" else (3, 3, 4, 4, 6, 6, 6)
    many: list[Options] = [{"players": players} for players in crowds]
    return _games(options, *pairs, *many, {"players": crowds[-1], "foreign": "open"})


def _stages(kind: Stage, rounds: tuple[int, ...]) -> list[Stage]:
    return [kind._replace(rounds=count) for count in rounds]


def _recipes(army: Army) -> Iterator[tuple[str, Recipe]]:
    setup = read_options(army.options)
    latest = file_name(setup, "alone")
    solos = _games(
        {**army.options, "players": 1}, {}, {}, {"foreign": "closed"}, {"foreign": "open"}
    )
    yield latest, Recipe(None, solos, [_SOLO_ENDINGS, *_stages(_SOLO, army.alone)])
    if army.duelling:
        parent, latest = latest, file_name(setup, setup.seating)
        duels = _games(army.options, {}, {"foreign": "closed"})
        yield latest, Recipe(parent, duels, [_SHALLOW_DUEL, *_stages(_DEEP_DUEL, army.duelling)])
    stages = _stages(_GENERAL, army.general)
    yield file_name(setup, "any"), Recipe(latest, _general_games(army.options), stages)


RECIPES = {name: recipe for army in _ARMIES for name, recipe in _recipes(army)}
