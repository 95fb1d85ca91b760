"""Records that went through a chat or a mail, or were written with a chess player's habits."""

import re
import textwrap
from dataclasses import replace

import pytest

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from hopstar_engine.record import read_record, write_record
from tests.engine.record.games import played, record_of, refusal

CHESS = '[Hopstar "1"]\n[Game "frontier"]\n'
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")


def quote(text, mark="> "):
    return textwrap.indent(text, mark, lambda _: True)


def wrapped(text):
    return textwrap.fill(text, 30, break_long_words=False)


SENDINGS = {
    "a greeting": lambda text: 'Hi Ben :) Here is "our game" (from 3.30 pm).\n\n' + text,
    "a mail's heading": lambda text: "From: ann2@example.com\nSubject: [Fwd] game 1\n\n" + text,
    "a chat's name": lambda text: "[10:32] Ann: " + text,
    "a remark": lambda text: text + "Good game! That was close :(\n",
    "a match's score": lambda text: text + "1-0 to me so far\n",
    "a remark in Japanese": lambda text: text + "たのしかったね！（またやろう）\n",
    "a remark between": lambda text: text.replace("\n3. ", "\n[10:33] Ann: and then\n3. "),
    "a signature": lambda text: (
        text + "\n-- \nAnn Lee\nK2 House, 3-5-7 Chuo\nhttps://example.com/#a\n"
    ),
    "a phone's signature": lambda text: text + "\n\nSent from my iPhone\n",
    "a code fence": lambda text: f"```\n{text}```",
    "a named fence": lambda text: f"Look:\n```pgn\n{text}```\nWhat do you think?",
    "a fence of tildes": lambda text: f"~~~\n{text}~~~",
    "a fence on the same lines": lambda text: f"```{text.strip()}```",
    "corner brackets": lambda text: f"「{text.strip()}」",
    "quoted": quote,
    "quoted twice": lambda text: f"Ben wrote:\n{quote(quote(text))}\nThanks",
    "quoted tightly": lambda text: quote(text, ">>"),
    "quoted in full width": lambda text: quote(text, "＞"),
    "quoted by a bar": lambda text: quote(text, " | "),
    "wrapped, then quoted": lambda text: quote(wrapped(text)),
    "quoted, then joined": lambda text: quote(text).replace("\n", " "),
    "quoted with smart quotes": lambda text: quote(text.replace(' "', " “").replace('"]', "”]")),
    "bullets": lambda text: re.sub(r"(?m)^(?=\d)", "- ", text),
    "numbers with no dot": lambda text: re.sub(r"(?m)^(\d+)\. ", "\\1\t", text),
    "numbers with a colon": lambda text: re.sub(r"(?m)^(\d+)\.", r"\1:", text),
    "no numbers": lambda text: re.sub(r"(?m)^\d+\. ", "", text),
    "annotations": lambda text: re.sub(r"(?m)^\d.*", r"\g<0>!? $1 (1. x (y {:)})) 👍", text),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("sending", SENDINGS)
def test_a_record_reads_the_same_however_it_was_sent(sending, game):
    unfinished = replace(played(game, 4), players=("Ann Lee", "ソラー山田"), covered=frozenset({1}))
    for record in (unfinished, replace(unfinished, places=(2, 1), reason="resigned")):
        assert read_record(SENDINGS[sending](write_record(record))) == record


@pytest.mark.parametrize(
    "moves",
    [
        "1. f2-f3 e7-e5 2. g2-g4 d8-h4#",
        "1.f2f3? 1...e7e5! 2.g2g4?? 2…d8h4# 0-1",
        "1. f2f3 1. ... e7e5 2. g2g4 Qd8–h4++ *",
        "1. f2f3 $2 e7e5$1 2. g2g4 !? d8h4 +-",
        "1. f2f3 (1. e2e4 e7e5 (1... c7c5 2. g1f3) 2. g1f3 d7d6 3. d2d4) e7e5 2. g2g4 d8h4",
        "1. f2f3 e7e5(1... d7d5)2. g2g4 (2. e2e4\nd7d5\n3. d2d4) 2... d8h4 (2... d7d5 3. h2h3)",
        "1) f2f3, 2) e7e5, 3) g2g4, 4) d8h4.",
        "1. f2f3;\n2. e7e5;\n3. g2g4;\n4. d8h4;",
        "1. f2f3 ; expecting e7e5\n2. e7e5 # better than 2. d7d5\n3. g2g4\n; 4. d7d5\n4. d8h4",
        '1. f2f3 e7e5 2. g2g4 d8h4\n# [Reason "resigned"]',
    ],
)
def test_chess_habits_read_as_the_plain_moves(moves):
    assert read_record(CHESS + moves).moves == FOOLS_MATE


@pytest.mark.parametrize("written", ["a7xb8=Q+", "a7-b8=Q", "a7b8Q", "a7:b8/q!", "A7×B8Q"])
def test_a_capture_and_a_promotion_may_be_spelled_out(written):
    start = '[FEN "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1"]\n'
    assert read_record(f"{CHESS}{start}1. {written}").moves == ("a7b8q",)


@pytest.mark.parametrize("written", ["2g2x2g3", "2g22g3", "W2g2-2g3+"])
def test_dragonchess_has_the_same_habits(written):
    assert read_record(f'[Hopstar "1"] [Game "dragonchess"] {written}').moves == ("2g2-2g3",)


def test_a_placing_may_be_annotated():
    first = new_game("phoenix", position="4k3/8/8/8/8/8/8/4K3 w - - 0 1 *")
    record = record_of(first, ["H@c1"])
    assert read_record(write_record(record).replace("H@c1", "h@c1!")) == record


@pytest.mark.parametrize(
    "remark",
    ["You should have played 3. g2g3!", "g2g4 was better", "1. f2f3 was bad", "{sigh", "(1-0 next"],
)
def test_a_remark_below_the_result_may_speak_of_moves(remark):
    record = record_of(new_game("frontier"), FOOLS_MATE[:2], places=(2, 1), reason="resigned")
    assert read_record(write_record(record) + remark) == record


@pytest.mark.parametrize(
    ("moves", "reason", "line", "cause"),
    [
        ("1. f2f3; 2. e7e5; 3. g2g4; 4. d8h4", "ambiguous", 3, "'2. e7e5' .* in a comment"),
        ("f2f3; e7e5; g2g4", "ambiguous", 3, "'e7e5' .* in a comment"),
        ("1. e2e4; 2. e7e5; 3. g1f3\n4. b8c6", "ambiguous", 3, "in a comment"),
        ("1. f2f3\n2. e7e5 # hm 3. g2g4 4. d8h4", "ambiguous", 4, "'3. g2g4' .* in a comment"),
        ('1. f2f3 ; oops [Places "2 1"]', "ambiguous", 3, "'Places' is in a comment"),
        ("1. f2f3\nBen: 2. e7e5", "ambiguous", 4, "in a remark"),
        ("1. f2f3\nI answer e7e5", "ambiguous", 4, "in a remark"),
        ("1. f2f3\nOr maybe\ne7e5", "ambiguous", 5, "in a remark"),
        ("f2f3\neeee g2g4 d8h4", "ambiguous", 4, "in a remark"),
        ('1. f2f3\n[Reason "resigned"]\ne7e5', "ambiguous", 5, "in a remark"),
        ("1. f2f3\n(2. e7e5\n3. g2g4)", "ambiguous", 4, "in brackets"),
        ("1. f2f3\n2. (e7e5)", "syntax", 4, "not a tag, a move"),
        ('1. f2f3 (oh\n2. e7e5\n[Reason "resigned"] :)', "syntax", 3, "not closed"),
        ("1. f2f3 (a (b) 2. e7e5", "syntax", 3, "not closed"),
        ('Start "4k3/8/8/8/8/8/3Q4/4K3 w - -"]', "syntax", 3, "not a tag"),
        ("[Start 4k3/8/8/8/8/8/3Q4/4K3 w - -]", "syntax", 3, "not a tag"),
        ('[Player1 "Ann] [Start "4k3/8/8/8/8/8/3Q4/4K3 w - -"]', "syntax", 3, "not closed"),
        ('1. f2f3\n[Places "2 1"]\n[Reason resigned]', "syntax", 5, "not a tag"),
        ("1. f2f3\nNf6", "malformed", 4, "written like e2e4"),
        ("1. f2f3\nO-O", "malformed", 4, "written like e2e4"),
        ("1. f2f3\n2. eeee", "malformed", 4, "written like e2e4"),
        ("1. f2f3\nAnd then\n2. eeee", "malformed", 5, "written like e2e4"),
        ("1. f2-f5!", "cannot_move_there", 3, "cannot move to f5"),
        (f"1. f2f3\nAnn wrote:\n{quote(CHESS)}", "bad_tag", 5, "one game"),
    ],
)
def test_what_may_be_a_part_of_the_game_is_never_dropped(moves, reason, line, cause):
    for text in (CHESS + moves, quote(CHESS + moves)):
        error = refusal(text)
        assert (error.reason, error.line) == (reason, line)
        assert re.search(cause, str(error))


def test_moves_above_the_tags_are_refused_but_a_greeting_may_name_one():
    assert "above the tags" in str(refusal(f"1. f2f3\n2. e7e5\n{CHESS}"))
    assert read_record(f"See 2. e7e5!\n{CHESS}1. f2f3 2. e7e5").moves == FOOLS_MATE[:2]
