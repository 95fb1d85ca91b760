"""What the browser client knows without asking the server."""

import re

import pytest

from hopstar_engine.diamond.options import MOST_STEPS
from hopstar_engine.games import GAMES
from hopstar_protocol.limits import NAME_LENGTH, PAST_MOVES
from scripts import browser_ladder
from tests.client.web.person import WEB


@pytest.mark.parametrize("game", GAMES)
def test_a_games_sides_are_those_that_its_records_name(game):
    source = (WEB / "games" / game / "game.js").read_text(encoding="utf-8")
    listed = "".join(re.findall(r"sides: \[(.*?)\]", source))
    assert tuple(re.findall(r"\w+", listed)) == GAMES[game].sides


def test_the_ladder_is_the_engines():
    written = browser_ladder.TARGET.read_text(encoding="utf-8")
    assert written == browser_ladder.generate(), "Run: python scripts/browser_ladder.py"


def test_the_first_rank_and_the_longest_head_starts_are_the_engines():
    source = (WEB / "games/diamond/game.js").read_text(encoding="utf-8")
    assert re.findall(r'firstRank: "(\w+)"', source)[0] in GAMES["diamond"].ranks
    assert '"small" ? {small} : {large}'.format(**MOST_STEPS) in source


def test_the_limits_are_the_protocols():
    source = (WEB / "net/limits.js").read_text(encoding="utf-8")
    assert f"MOST_MOVES = {PAST_MOVES};" in source
    assert f"NAME_LENGTH = {NAME_LENGTH};" in source
