import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hopstar_client
from hopstar_protocol import codes
from hopstar_server.screening import DEFAULT, Screen, wordlists
from tests.server.screening.labelled import labelled

TRICKY = "as1l!*○〇ーぁ゛\u0301\u200b\n .-@しねシ死İßﷺ㌀🖕09"


@pytest.mark.parametrize("set_name", ["development", "held_out", "held_out_2"])
def test_every_labelled_line_gets_its_verdict(set_name):
    lines = list(labelled(set_name))
    assert len(lines) > 100
    assert [(text, name, DEFAULT.fault(text, name=name)) for text, name, _ in lines] == lines


def strings(bundle):
    if isinstance(bundle, str):
        return [bundle]
    parts = bundle.values() if isinstance(bundle, dict) else bundle
    return [text for part in parts for text in strings(part)]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_nothing_that_the_product_says_is_refused(language):
    bundles = Path(hopstar_client.__file__).parent.rglob(f"{language}.json")
    texts = [text for bundle in bundles for text in strings(json.loads(bundle.read_bytes()))]
    assert len(texts) > 1000
    # The warning to children names what it warns of.
    refused = [text for text in texts if DEFAULT.fault(text)]
    assert [text for text in refused if not text.startswith("Never send photos")] == []


def test_a_rooms_code_can_be_shared():
    chance = random.Random(0)
    drawn = ["".join(chance.choices(codes.ALPHABET, k=codes.LENGTH)) for _ in range(2000)]
    assert [code for code in drawn if DEFAULT.fault(code) or DEFAULT.fault(code.lower())] == []


@pytest.mark.parametrize("source", ["abuse-en", "abuse-ja", "contact-en", "contact-ja"])
def test_every_listed_word_is_caught(source):
    words = [entry.strip("~") for entry in wordlists.entries(source)]
    assert [word for word in words if not DEFAULT.fault(word)] == []


def test_a_name_is_held_to_more_words_than_a_sentence():
    assert DEFAULT.fault("stupid mistake") is None
    assert DEFAULT.fault("stupid mistake", name=True) == "abuse"


def test_a_number_is_read_across_lines_but_a_phrase_is_not():
    assert DEFAULT.fault("03\n1234\n5678") == "contact"
    assert DEFAULT.fault("thank you\nstupid mistake of mine") is None


def test_abuse_is_named_before_contact_details():
    assert DEFAULT.fault("dm me, idiot") == "abuse"


@pytest.mark.parametrize(
    ("word", "caught", "spared"),
    [
        ("Blorp", "you ＢＬ0RP!", "blorpington"),
        ("blorp", "b l o r p", "blurp"),
        ("mud face", "Mud-Face", "mud"),
        ("ピヨ", "ぴよだね", "ぴよこ"),
        ("ぴよぴよ", "きみもﾋﾟﾖﾋﾟﾖしてる", "ぴよ"),
        ("泥団子", "この泥 団 子め", "団子"),
        ("💩", "you💩", "🙂"),
        ("4649", "４６４９", "46490"),
        ("Dick", "Dick", "Dickens"),
        ("(a|b)~", "a b", "a"),
    ],
)
def test_an_operators_word_is_folded_like_any_other(word, caught, spared):
    screen = Screen([word])
    for name in (False, True):
        assert DEFAULT.fault(caught, name=name) is None
        assert screen.fault(caught, name=name) == "abuse"
        assert screen.fault(spared, name=name) is None


def test_an_operators_word_with_no_letters_refuses_nothing():
    assert Screen(["", " ", "...", "\u200b"]).fault("Well... hello") is None


texts = st.text(max_size=600) | st.text(TRICKY, max_size=600)


@settings(derandomize=True, deadline=None)
@given(texts, st.lists(st.text(max_size=48) | st.text(TRICKY, max_size=4), max_size=5))
def test_no_text_hides_the_abuse_on_the_next_line(text, words):
    screen = Screen(words)
    assert screen.fault(text, name=True) in (None, "abuse", "contact")
    assert screen.fault(f"{text}\nf.u.c.k") == "abuse"


def test_importing_reads_no_list_and_nothing_else_of_the_server():
    program = (
        "import sys; from hopstar_server.screening import wordlists;"
        "print(wordlists.built_in.cache_info().currsize, *sys.modules)"
    )
    loaded, *modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert loaded == "0"
    assert "linkify_it" not in modules
    assert {name.split(".")[1] for name in modules if "hopstar_server." in name} == {"screening"}
