"""The terms of a match, read from the command line."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from hopstar_arena.errors import ArenaError
from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.games import find_game
from hopstar_engine.state import Options

_PROGRAM = "run:"
_MOST_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    seconds: float
    level: str = ""
    command: tuple[str, ...] = ()
    """For an outside program, which has no level."""


@dataclass(frozen=True, slots=True)
class Terms:
    player: Entrant
    rival: Entrant
    game: str
    options: Options
    opening: int
    seed: int

    @property
    def seats(self) -> int:
        return int(self.options["players"])


def read_terms(
    player: str,
    rival: str,
    game: str,
    options: Iterable[str],
    seconds: float,
    opening: int,
    seed: int,
) -> Terms:
    try:
        start = new_game(game, dict(map(_option, options)))
    except InvalidSetup as error:
        raise ArenaError(str(error)) from None
    if start.options["players"] == 1:
        raise ArenaError("A match needs at least two seats, and these options give one.")
    seconds = _seconds(str(seconds))
    entrants = _entrant(player, game, seconds), _entrant(rival, game, seconds)
    return Terms(*entrants, game, start.options, opening, seed)


def _option(text: str) -> tuple[str, str | int | bool]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArenaError(f"--option needs a name and a value, such as preset=ten, not {text!r}.")
    if re.fullmatch("-?[0-9]{1,9}", value):
        return name, int(value)
    return name, {"true": True, "false": False}.get(value.lower(), value)


def _entrant(text: str, game: str, seconds: float) -> Entrant:
    if text.startswith(_PROGRAM):
        return Entrant(
            " ".join(text.split()), seconds, command=_command(text.removeprefix(_PROGRAM))
        )
    level, at, own_seconds = text.partition("@")
    if level not in (cpus := find_game(game).cpus):
        known = ", ".join(cpus)
        raise ArenaError(f"Unknown player {text!r}. Give one of {known}, or run:COMMAND.")
    return Entrant(text, _seconds(own_seconds) if at else seconds, level)


def _command(text: str) -> tuple[str, ...]:
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise ArenaError(f"Cannot read the command {text!r}: {str(error).lower()}.") from None
    if not words:
        raise ArenaError("run: needs a command, such as 'run:python bot.py'.")
    return tuple(words)


def _seconds(text: str) -> float:
    mistake = ArenaError(f"The seconds must be from 0 to {_MOST_SECONDS}, not {text!r}.")
    try:
        seconds = float(text)
    except ValueError:
        raise mistake from None
    if not 0 <= seconds <= _MOST_SECONDS:
        raise mistake
    return seconds
