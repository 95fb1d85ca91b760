import json
import math
import re
import shlex
import signal
import sys

import pytest
from typer.testing import CliRunner

from hopstar_arena import program
from hopstar_arena.errors import ArenaError
from hopstar_arena.game import open_game, play_game
from hopstar_arena.match import play_in_worker
from hopstar_arena.rating import elo, interval
from hopstar_arena.terms import read_terms
from hopstar_engine import new_game
from hopstar_server.cli import app
from tests.support.paths import DOCS

pytestmark = pytest.mark.slow

SMALL = ["-o", "board=small", "-o", "camp=tip"]


def arena(*arguments):
    done = CliRunner().invoke(app, ["arena", *arguments], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return dict(line.split(": ", 1) for line in done.stdout.splitlines())


def running(code, *arguments):
    return "run:" + shlex.join([sys.executable, "-u", "-c", code, *arguments])


def terms(*options, seed=0):
    return read_terms("strong", "easy", "diamond", options, 0, opening=2, seed=seed)


def test_the_interval_is_wilsons():
    assert interval(0.7, 40) == pytest.approx((0.5457, 0.8193), abs=1e-4)
    assert interval(1, 100) == pytest.approx((0.9630, 1), abs=1e-4)
    assert interval(0, 100)[0] == 0


def test_an_even_share_is_no_lead_at_any_table():
    assert elo(1 / 2, 2) == 0
    assert elo(1 / 3, 3) == pytest.approx(0)
    assert elo(10 / 11, 2) == pytest.approx(400)
    assert (elo(0, 2), elo(1, 2)) == (-math.inf, math.inf)


def test_each_opening_is_played_once_from_every_seat():
    three = terms("preset=ten", "players=3")
    openings = [tuple(open_game(three, number)[1]) for number in range(6)]
    assert openings == [openings[0]] * 3 + [openings[3]] * 3
    assert len(openings[0]) == 6
    assert len({openings[0], openings[3], tuple(open_game(terms(seed=1), 0)[1])}) == 3
    assert [play_game(three, number).seat for number in range(3)] == [0, 1, 2]


def test_the_stronger_level_is_rated_higher_however_many_games_run_at_once():
    alone = arena("strong", "easy", "-o", "preset=ten", "--games", "7")
    together = arena("strong", "easy", "-o", "preset=ten", "--games", "7", "--jobs", "2")
    assert alone["Games"].startswith("8 (")
    assert alone["Elo"].startswith("+")
    assert all(alone[line] == together[line] for line in ("Games", "Score", "Score by seat"))


def test_a_worker_between_games_is_terminated_without_a_traceback():
    before = signal.getsignal(signal.SIGTERM)
    assert play_in_worker(terms("preset=ten"), 1).seat == 1
    assert signal.getsignal(signal.SIGTERM) is before


def test_an_opening_stops_short_of_ending_the_game():
    report = arena("easy", "easy", "--game", "nim357", "--games", "4", "--opening", "100")
    assert report["Games"].startswith("4 (")
    assert {report["Player's moves"], report["Rival's moves"]} != {"0"}


def test_the_program_in_the_docs_plays_a_match():
    code = re.search(
        r"```python\n(.*?)```", (DOCS / "clients/arena.md").read_text("utf-8"), re.DOTALL
    )[1]
    report = arena(running(code), "normal", *SMALL, "--games", "2")
    assert report["Games"] == "2 (0 won, 0 drawn, 2 lost)"


def test_a_program_is_told_all_that_it_needs(tmp_path):
    log = tmp_path / "question"
    code = "import sys; print('ready'); open(sys.argv[1], 'w').write(input())"
    with pytest.raises(ArenaError, match="ended without answering"):
        arena(running(code, str(log)), "easy", "--seconds", "0.25")
    question = json.loads(log.read_text())
    state = new_game(question["game"], question["options"])
    for move in question["history"]:
        state = state.play(move)
    assert (question["position"], question["seat"]) == (state.position, 0)
    assert (question["legal"], question["seconds"]) == (list(state.legal_moves()), 0.25)


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("print('hello')", "must first print ready, not 'hello'"),
        ("print('ready'); input(); print('a1-a2')", "played 'a1-a2' in"),
        ("import time; print('ready'); time.sleep(60)", "printed no line within"),
    ],
)
def test_a_faulty_program_stops_the_match_with_the_cause(code, complaint, monkeypatch):
    if "sleep" in code:
        monkeypatch.setattr(program, "GRACE_SECONDS", 0.1)
        monkeypatch.setattr(program, "_LEAVING_SECONDS", 0.1)
    with pytest.raises(ArenaError, match=complaint):
        arena(running(code), "easy")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["expert", "easy"], "Unknown player 'expert'.*master"),
        (["easy", "master@soon"], "seconds must be.*'soon'"),
        (["easy", "easy", "--seconds", "nan"], "seconds must be"),
        (["easy", "easy", "--game", "go"], "Unknown game"),
        (["easy", "easy", "-o", "preset"], "a name and a value"),
        (["easy", "easy", "-o", "players=5"], "players must be one of"),
        (["easy", "easy", "-o", "players=1"], "at least two seats"),
        (["run:", "easy"], "needs a command"),
        (["run:'open", "easy"], "no closing quotation"),
        (["run:./no-such-program", "easy", "--jobs", "2"], "Cannot start"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(arguments, complaint):
    with pytest.raises(ArenaError, match=complaint):
        arena(*arguments)
