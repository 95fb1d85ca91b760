"""The presets and options, and the mixes of them that can be played."""

import re
from typing import Any, NamedTuple

from hopstar_engine.errors import InvalidSetup
from hopstar_engine.quoting import quoted
from hopstar_engine.state import Options


class Setup(NamedTuple):
    """A value for every option. The defaults are those of `standard`."""

    preset: str = "standard"
    board: str = "large"
    camp: str = "wide"
    king: bool = True
    foreign: str = "closed"
    seating: str = "diagonal"
    swap: bool = True
    players: int = 2
    first: int = 0
    handicap: str = ""
    """Each seat's head start in steps, such as "3-0", or empty if nobody has one."""

    @property
    def head_starts(self) -> tuple[int, ...]:
        return tuple(map(int, self.handicap.split("-"))) if self.handicap else ()


_PRESETS = {
    "standard": Setup(),
    "ten": Setup("ten", board="small"),
    "kingless": Setup("kingless", king=False),
    "chinese": Setup("chinese", camp="tip", king=False, foreign="pass", seating="facing"),
}

CHOICES: dict[str, tuple[str | int | bool, ...]] = {
    "preset": tuple(_PRESETS),
    "board": ("large", "small"),
    "camp": ("wide", "tip"),
    "king": (True, False),
    "foreign": ("closed", "pass", "open"),
    "seating": ("diagonal", "facing"),
    "swap": (True, False),
    "players": (1, 2, 3, 4, 6),
    "first": (0, 1, 2, 3, 4, 5),
}

MOST_STEPS = {"large": 8, "small": 6}
"""The longest head start on each board."""


def read_options(options: Options) -> Setup:
    """The preset that `options` names, overridden by the rest of them, or `InvalidSetup`."""
    given: dict[str, Any] = dict(options)
    handicap = given.pop("handicap", "")
    for name, value in given.items():
        _check_choice(name, value)
    setup = _PRESETS[given.get("preset", "standard")]._replace(**given)
    if setup.players > 3 and setup.camp == "wide":
        raise InvalidSetup(
            f"With {setup.players} players the option camp must be 'tip': wide camps would overlap."
        )
    if setup.first >= setup.players:
        raise InvalidSetup(
            f"The option first must be a seat from 0 to {setup.players - 1}, not {setup.first}."
        )
    return setup if handicap == "" else _with_handicap(setup, handicap)


def _with_handicap(setup: Setup, handicap: object) -> Setup:
    if setup.players == 1:
        raise InvalidSetup("The option handicap needs at least two players.")
    most = MOST_STEPS[setup.board]
    form = "-".join([f"[0-{most}]"] * setup.players)
    if not isinstance(handicap, str) or not re.fullmatch(form, handicap):
        example = "3" + "-0" * (setup.players - 1)
        raise InvalidSetup(
            f"The option handicap must give each seat from 0 to {most} steps, "
            f"as in '{example}', not {quoted(handicap)}."
        )
    return setup._replace(handicap=handicap) if handicap.strip("0-") else setup


def _check_choice(name: str, value: object) -> None:
    if name not in CHOICES:
        known = ", ".join(Setup._fields)
        raise InvalidSetup(f"Unknown option {quoted(name)}. The options are: {known}.")
    choices = CHOICES[name]
    # The types are compared as well, because True == 1 == 1.0.
    if type(value) is not type(choices[0]) or value not in choices:
        allowed = ", ".join(map(repr, choices))
        raise InvalidSetup(f"The option {name} must be one of {allowed}, not {quoted(value)}.")
