"""The shortest lines known for the solo race, which `bench.solo_race` finds."""

import json
from functools import cache
from importlib.resources import files

from hopstar_engine.diamond.options import CHOICES, Setup, read_options
from hopstar_engine.state import Options

RACES = files(__package__) / "races.json"


def presets() -> list[str]:
    """Those that have a best known line, in the set-up's order."""
    return [str(preset) for preset in CHOICES["preset"] if preset in _lines()]


def preset_of(options: Options) -> str | None:
    """The preset whose solo race these options come to, if any."""
    race = _race(read_options(options))
    alone = ((preset, read_options({"preset": preset, "players": 1})) for preset in presets())
    return next((preset for preset, setup in alone if _race(setup) == race), None)


def best_known(preset: str) -> tuple[str, ...]:
    """The shortest known way home from the start."""
    return tuple(_lines()[preset].split())


def _race(setup: Setup) -> tuple[object, ...]:
    """The options that make a difference to a seat that plays alone."""
    return setup.players, setup.board, setup.camp, setup.king, setup.foreign


@cache
def _lines() -> dict[str, str]:
    lines: dict[str, str] = json.loads(RACES.read_text(encoding="ascii"))
    return lines
