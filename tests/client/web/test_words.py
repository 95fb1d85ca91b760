import json
import re
import typing
from pathlib import Path

import pytest
from playwright.async_api import expect

import hopstar_engine
from hopstar_engine.diamond.referee import _EXPLANATIONS
from hopstar_engine.games import GAMES
from hopstar_protocol.errors import ErrorCode
from hopstar_protocol.values import Color
from tests.client.web.person import WEB, in_browser
from tests.support.paths import DOCS

PROTOCOL = (DOCS / "clients/protocol.md").read_text(encoding="utf-8")
BUNDLES = sorted({path.parent for path in WEB.rglob("*.json") if path.stem in ("en", "ja")})


def read(bundle, language):
    return json.loads((bundle / f"{language}.json").read_text(encoding="utf-8"))


KEYS = [key for bundle in BUNDLES for key in read(bundle, "en")]


@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda bundle: bundle.relative_to(WEB).as_posix())
def test_each_string_is_in_both_languages_with_the_same_blanks(bundle):
    english, japanese = read(bundle, "en"), read(bundle, "ja")
    assert list(english) == list(japanese)
    for key, text in english.items():
        assert text.strip()
        assert set(re.findall(r"\{\w+\}", text)) == set(re.findall(r"\{\w+\}", japanese[key])), key
        is_prose = len(text.split()) > 2
        assert not (is_prose and japanese[key].isascii()), key


def test_no_two_bundles_have_the_same_key():
    assert len(KEYS) == len(set(KEYS))


def test_every_key_that_the_code_names_has_a_string():
    prefixes = "|".join({key.split(".")[0] for key in KEYS})
    source = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    named = set(re.findall(rf'"((?:{prefixes})\.[\w.]+)"', source))
    assert len(named) > 100
    assert named - {*KEYS, "help.question", "diamond.help.question"} == set()


def test_every_refusal_of_the_protocol_has_words():
    errors = re.sub(r" \([a-z ]+\)", "", PROTOCOL.split("## Errors")[1])
    rows = re.findall(r"^\| `\w+` \|.*\| ([a-z_, ]+) \|$", errors, re.M)
    reasons = {reason for row in rows for reason in row.split(", ")}
    assert {"no_free_seat", "not_host", "wrong_codes"} <= reasons
    assert {f"refusal.{word}" for word in (*reasons, *typing.get_args(ErrorCode))} - {
        *KEYS
    } == set()


def test_every_refusal_of_the_diamond_rules_has_words():
    folder = Path(hopstar_engine.__file__).parent / "diamond"
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.py"))
    raised = set(re.findall(r'IllegalMove\(\s*f?"[^\n]*",\s*"(\w+)"', source))
    assert {"no_piece", "malformed", "game_over"} <= raised
    assert {f"diamond.illegal.{word}" for word in (*raised, *_EXPLANATIONS)} - {*KEYS} == set()


def test_every_colour_and_level_has_a_name():
    colors = {f"color.{color}" for color in typing.get_args(Color)}
    levels = {f"level.{level}" for game in GAMES.values() for level in game.players}
    assert (colors | levels) - {*KEYS} == set()


@in_browser
async def test_the_language_follows_the_browser_and_can_be_switched_in_a_game(visit):
    ann = await visit(locale="ja-JP")
    await ann.page.get_by_role("button", name="CPUとあそぶ").click()
    await expect(ann.headline).to_have_text("あなたの番です")
    await expect(ann.page.locator("html")).to_have_attribute("lang", "ja")
    await ann.button("English").click()
    await expect(ann.headline).to_have_text("Your turn")
    await ann.play("n1-l6")
    await expect(ann.piece("l6")).to_be_visible()
    await ann.page.reload()
    await expect(ann.page.locator("html")).to_have_attribute("lang", "en")
    await expect(ann.headline).to_have_text("Your turn")


@in_browser
async def test_names_stay_text_and_can_change_during_a_game(visit, connect):
    markup = "<img src=x>{name}$&</b>"
    ann = await visit()
    ben = await (await connect(name=markup)).join(await ann.create("me", "open"))
    await expect(ann.toasts).to_contain_text(f"{markup} joined.")
    await ann.play("n1-l6")
    await expect(ann.headline).to_have_text(f"{markup} to move")
    await ann.rename(" <i>あん\u202e</i> ")
    await ben.wait_for(lambda: ben.state.seats[0].name == "<i>あん</i>")
    await ben.resign()
    await expect(ann.result.locator("bdi")).to_have_text(["<i>あん</i>", markup])
    await expect(ann.page.locator("main img, #notices img, bdi *")).to_have_count(0)


def test_the_changelog_calls_each_game_by_its_japanese_name():
    changes = (WEB / "screens/changes/ja.json").read_text(encoding="utf-8")
    for game in GAMES:
        strings = json.loads((WEB / f"games/{game}/ja.json").read_text(encoding="utf-8"))
        assert strings[f"{game}.name"] in changes
