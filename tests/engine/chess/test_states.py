import doctest
import json
import pickle
import subprocess
import sys

import pytest

from hopstar_engine import new_game
from hopstar_engine.record import Record, read_record, write_record
from tests.engine.chess.positions import FLAT, GAMES, after, setup, targets, wander
from tests.support.paths import DOCS

FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


@pytest.mark.parametrize("game", GAMES)
def test_every_state_comes_back_from_its_position_and_from_a_small_pickle(game):
    for _, state in wander(new_game(game), seed=1, plies=250):
        again = new_game(state.game, state.options, state.position)
        assert (again.position, again.board.key()) == (state.position, state.board.key())
        pickled = pickle.dumps(state)
        assert len(pickled) < 1500
        copy = pickle.loads(pickled)
        assert (copy, hash(copy), copy.facts()) == (state, hash(state), state.facts())


def test_a_pickle_keeps_the_repetitions_in_another_process():
    state = after(new_game("frontier"), "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).play('f6g8').reason)"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(state))
    assert printed.strip() == b"repetition"


def test_importing_the_engine_builds_no_tables():
    script = "import hopstar_engine.chess.tables as t; print(t.tables_for.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"0"


@pytest.mark.parametrize("game", GAMES)
def test_the_guides_foretell_each_move_s_path_and_facts(game):
    for _, state in list(wander(new_game(game), seed=2, plies=120))[::12]:
        choices = state.guides()["choices"]
        assert json.loads(json.dumps(choices)) == choices
        assert [choice.pop("move") for choice in choices] == list(state.legal_moves())
        for move, choice in zip(state.legal_moves(), choices, strict=True):
            played = state.play(move)
            assert played.path == tuple(filter(None, (choice.pop("from"), choice.pop("to"))))
            assert choice.items() <= ({"kind": "move"} | played.facts()).items()


@pytest.mark.parametrize("game", GAMES)
def test_the_layout_s_offsets_draw_where_each_piece_can_go(game):
    layout = new_game(game).layout()
    assert json.loads(json.dumps(layout)) == layout
    for piece in layout["pieces"][1:]:
        for level in piece["levels"]:

            def name(level, file, rank):
                return f"{'' if game in FLAT else level}{'abcdefghijkl'[file]}{rank}"

            drawn = {
                name(end, 3 + across * count, 4 + up * count)
                for way in piece["moves"]
                if way["mode"] in ("any", "move") and "rank" not in way
                for start, end in way["levels"]
                if start == level
                for across, up in way["offsets"]
                for count in range(1, way["reach"] + 1)
                if 0 <= 3 + across * count < layout["files"] and 1 <= 4 + up * count <= 8
            }
            if level == 2:
                drawn |= {square for way in piece["moves"] for square in way.get("home", ())}
            square = name(level, 3, 4)
            state = setup(game, f"{piece['letter']}{square} K{name(2, 2, 1)} k{name(2, 4, 8)}")
            assert targets(state, square) == drawn, piece["name"]


def assert_round_trip(first, moves):
    last = after(first, " ".join(moves))
    start = None if first == new_game(first.game) else first.position
    record = Record(
        first.game,
        first.options,
        start,
        moves,
        ("", ""),
        frozenset(),
        last.places,
        last.reason,
        None,
    )
    text = write_record(record)
    shouted = "\n".join(line if "Start" in line else line.upper() for line in text.split("\n"))
    for typed in (text, shouted, text.translate(FULL_WIDTH), shouted.translate(FULL_WIDTH)):
        assert read_record(typed) == record


@pytest.mark.parametrize("game", [*GAMES, "nim357"])
def test_a_record_comes_back_even_in_capitals_and_full_width(game):
    first = new_game(game)
    assert_round_trip(first, tuple(move for move, _ in wander(first, seed=3, plies=120)))


@pytest.mark.parametrize(
    ("game", "pieces", "rest", "moves"),
    [
        ("phoenix", "Ke1 Pb7 kh6", "- - 0 1 *", "H@b1 b7b8h"),
        ("frontier", "Ke1 Ff1 kh6", "- - 0 1", "e1f1s"),
        ("dragonchess", "K2a1 R1e5 w2e6 k2l8", "", "1e5-2e6"),
    ],
)
def test_a_record_keeps_its_start_and_its_special_moves(game, pieces, rest, moves):
    assert_round_trip(setup(game, pieces, rest=rest), tuple(moves.split()))


def test_the_examples_in_the_docs_run_as_shown():
    page = DOCS / "players/games.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
