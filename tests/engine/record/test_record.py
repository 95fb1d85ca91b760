import pickle
import textwrap
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.record import Record, RecordError, read_record, write_record
from tests.engine.diamond.boards import arrange, goal
from tests.engine.record.games import refusal

TEXT = """\
[Hopstar "1"]
[Game "diamond"]
[Date "2026-12-25"]
[Player1 "Ann Lee"]
[Player2 "ソラー山田"]
[Color1 "red"]
[Color2 "green"]
[Options "preset=standard board=large camp=wide king=true foreign=closed seating=diagonal \
swap=true players=2 first=0"]

1. n2-l7
2. g3-g4
3. m5-l5 {cpu}
4. g1-g3-g5

[Places "2 1"]
[Reason "resigned"]
"""

RECORD = Record(
    game="diamond",
    options=new_game("diamond").options,
    start=None,
    moves=("n2-l7", "g3-g4", "m5-l5", "g1-g3-g5"),
    players=("Ann Lee", "ソラー山田"),
    covered=frozenset({2}),
    places=(2, 1),
    reason="resigned",
    date="2026-12-25",
    colors=("red", "green"),
)

BLOCKED = arrange({"A": "a1", "a": goal(but="a1 e5") + " i5", "b": "e5"})
SWAPPED = replace(
    RECORD,
    start=BLOCKED.position,
    moves=("i5~e5",),
    covered=frozenset(),
    places=(1, 2),
    reason="finished",
)

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def curled(text):
    return text.replace(' "', " “").replace('"]', "”]")


SAVINGS = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "text with a BOM": lambda text: "\ufeff" + text,
    "UTF-16 with a BOM": lambda text: text.encode("utf-16"),
    "UTF-16 little-endian": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Shift_JIS": lambda text: text.encode("cp932"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines and indents": lambda text: "\n" + text.replace("\n", " \n\n\t"),
    "one line": lambda text: text.replace("\n", " "),
    "a narrow column": lambda text: textwrap.fill(text, 12, break_long_words=False),
    "an e-mail's width": lambda text: textwrap.fill(text, 72),
    "a note above": lambda text: "Our game on Sunday [good one]:\n" + text,
    "comments": lambda text: text.replace("\n1. ", "\n; the opening\n{so it\nbegins} 1."),
    "full width": lambda text: text.translate(WIDE),
    "full width in Shift_JIS": lambda text: text.translate(WIDE).encode("cp932"),
    "full width in UTF-16": lambda text: text.translate(WIDE).encode("utf-16-be"),
    "smart quotes": curled,
    "spaced dashes": lambda text: text.replace("-l", " - l").replace("~", " ~ "),
    **{f"{dash} for -": lambda text, dash=dash: text.replace("-", dash) for dash in "‐–—−ーｰ"},
    **{f"{wave} for ~": lambda text, wave=wave: text.replace("~", wave) for wave in "〜～∼"},
}


def test_a_record_is_written_for_people_to_read():
    assert write_record(RECORD) == TEXT


def test_the_usual_start_is_not_written():
    assert write_record(replace(RECORD, start=new_game("diamond").position)) == TEXT


@pytest.mark.parametrize("record", [RECORD, SWAPPED], ids=["usual start", "given start"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_record_reads_the_same_however_it_was_saved(saving, record):
    assert read_record(SAVINGS[saving](write_record(record))) == record


def test_upper_case_changes_nothing_but_the_names():
    assert read_record(TEXT.upper()) == replace(RECORD, players=("ANN LEE", "ソラー山田"))


def test_a_position_in_upper_case_is_read_unless_its_kings_are_lost():
    start = new_game("diamond", {"preset": "kingless"}).play("m5-l5")
    record = replace(RECORD, options=start.options, start=start.position, moves=("g3-g4",))
    assert read_record(write_record(record).upper()).start == start.position
    assert "Letter case matters" in str(refusal(write_record(SWAPPED).upper()))


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Renée"), ("cp932", "颯")])
def test_a_name_survives_an_old_encoding(encoding, name):
    record = replace(RECORD, players=(name, "Bo"))
    assert read_record(write_record(record).encode(encoding)) == record


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text() | st.text('"“”＂\\＼[]］{}u0 　\n\r;#ーＡ'))
@example('"] [Game "go"]')
@example("”］")
@example("\\u{41}\\")
@example("＼(^o^)／ \ud800")
def test_any_name_comes_back_exactly(name):
    record = replace(RECORD, players=(name, name))
    assert read_record(write_record(record).encode()) == record


def test_quotes_and_backslashes_come_back_from_every_tag():
    record = replace(RECORD, date='the "25th"', reason="a\\b", colors=('"red"', "green"))
    assert read_record(write_record(record)) == record


def test_an_empty_file_is_called_empty():
    assert str(refusal(b"")) == "The record is empty."


def test_a_whole_game_comes_back():
    state, moves = new_game("diamond", {"preset": "ten", "players": 3, "first": 2}), []
    while state.turn is not None:
        moves.append(choose_move(state, "normal", seed=1))
        state = state.play(moves[-1])
    record = replace(RECORD, options=state.options, moves=tuple(moves), players=("a", "", "c"))
    record = replace(record, places=state.places, reason=state.reason, date=None, colors=())
    assert read_record(write_record(record)) == record


def test_a_record_needs_only_its_format_and_its_game():
    record = read_record('[Hopstar "1"] [Game "diamond"] 1. n2-l7 g3-g4 2. m5-l5')
    assert (record.moves, record.players) == (RECORD.moves[:3], ("", ""))


def test_a_record_that_was_cut_short_claims_no_result():
    record = read_record(TEXT[: TEXT.index("4. ")])
    assert (record.places, record.reason) == (None, None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_wrong_move_is_named_with_its_line(line_end):
    error = refusal(TEXT.replace("g1-g3-g5", "G1-G3-G6").replace("\n", line_end))
    assert (error.line, error.move, error.reason) == (13, "G1-G3-G6", "too_far")
    assert error.game == "diamond"
    assert str(error).startswith("Line 13: Move 4, 'G1-G3-G6', cannot be played. Hop 2")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("old", "new", "reason", "line"),
    [
        (TEXT, "", "not_a_record", None),
        ('Hopstar "1"', 'Hopstar "2"', "newer_format", 1),
        ('Hopstar "1"]', 'Hopstar "2"] [[new syntax]]', "newer_format", 1),
        ('Hopstar "1"', 'Hopstar "one"', "bad_tag", 1),
        ('[Game "diamond"]', "", "bad_tag", None),
        ("diamond", "go", "bad_setup", 2),
        ('Lee"]', "Lee", "syntax", 4),
        ("Player2", "Player3", "bad_tag", 5),
        ("Player2", "Player1", "bad_tag", 5),
        ("king=true", "king=1", "bad_setup", 8),
        ("king=true", "king", "bad_tag", 8),
        ("\n\n1.", '\n[Start "./.. a"]\n1.', "bad_setup", 9),
        ("2. g3-g4\n", "", "not_your_piece", 11),
        ("{cpu}", "{cpu", "syntax", 12),
        ('"2 1"', '"2 3"', "bad_result", 15),
        ('"2 1"', '"1"', "bad_result", 15),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_record_is_refused_with_its_reason_and_line(old, new, reason, line):
    error = refusal(TEXT.replace(old, new))
    assert (error.reason, error.line) == (reason, line)


def test_places_that_contradict_the_moves_are_refused():
    assert refusal(write_record(replace(SWAPPED, places=(2, 1)))).reason == "bad_result"


def test_damaged_bytes_are_read_or_refused_in_a_short_message():
    chance, messages = Random(1), []
    samples = [write_record(record).encode() for record in (RECORD, SWAPPED)]
    pieces = [b"", b'"', b"]", b"[", b"{", b"\\u{110000}", b"\n", b"-", b"\xff", b"9" * 5000]
    for _ in range(1500):
        data = chance.choice(samples)
        at = chance.randrange(len(data))
        try:
            read_record(data[:at] + chance.choice(pieces) + data[at + chance.randint(0, 9) :])
        except RecordError as error:
            messages.append(str(error))
    assert 0 < max(map(len, messages)) < 400
