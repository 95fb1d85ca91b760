"""3-5-7 and the chess games as wholes: to the end, their help, and their words."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

import hopstar_engine
from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from tests.client.web.boards import SMALL_PHONE, Board, dragonchess
from tests.client.web.person import WEB, in_browser
from tests.support.paths import DOCS

CHESS_GAMES = ["scorpion", "frontier", "phoenix", "dragonchess"]
OTHER_GAMES = ["nim357", *CHESS_GAMES]
MANUAL = (DOCS / "players/games.md").read_text("utf-8")

OPEN = """async (path) => {
    document.querySelector("main").replaceChildren();
    (await import("/base/navigation.js")).navigate(path);
}"""
MISSED = """async (text) => {
    const [layout, samples] = JSON.parse(text);
    const { patternOf } = await import("/games/chess/pattern.js");
    const { readPieces } = await import("/games/chess/squares.js");
    return samples.flatMap(([position, choices]) => {
        const pieces = readPieces(position, layout);
        return choices.filter(({ from, to, captured }) => {
            const mode = patternOf(from, pieces, layout).get(to);
            return !(captured ? ["any", "capture", "afar"] : ["any", "move"]).includes(mode);
        }).map(({ move }) => `${position} ${move}`);
    });
}"""
TOO_LONG = """(line, texts) => {
    const { offsetHeight } = line.closest(".prompt");
    return texts.filter((text) => {
        line.textContent = text;
        return line.closest(".prompt").offsetHeight > offsetHeight;
    });
}"""

# The first position, each move as its taps, what the spectator hears last, and the winner.
SHORT_GAMES = {
    "nim357": (None, ["c1 c1", "b1 b1", "a2 a2", "a1 a1"], "Blue took 1 from pile A", "Red"),
    "scorpion": (
        "7k/Q7/8/1p4P1/8/8/8/6K1 w - -",
        ["g1 g6", "b5 b4", "a7 g7"],
        "White: Queen from a7 to g7. Checkmate.",
        "White",
    ),
    "frontier": (
        None,
        ["f2 f3", "e7 e5", "g2 g4", "d8 h4"],
        "Black: Queen from d8 to h4. Checkmate.",
        "Black",
    ),
    "phoenix": (
        "6k1/5ppp/8/p7/1H6/8/8/3R3K b - -",
        ["a5 b4", "a1", "d1 d8"],
        "White: Rook from d1 to d8. Checkmate.",
        "White",
    ),
    "dragonchess": (
        dragonchess(K="2a1", k="2g8", R="1e6", B="3g7", w="2c7"),
        ["3g7 3g8", "2c7 2c6", "1e6 1g8"],
        "Gold: Dragon from Sky e6 to Sky g8. Checkmate.",
        "Gold",
    ),
}


@in_browser
async def test_each_game_is_played_to_its_end_online_with_a_spectator(visit):
    assert set(SHORT_GAMES) == set(GAMES) - {"diamond"}
    ann, ben, cho = [Board(await visit("/#/changes")) for _ in range(3)]
    for game, (position, moves, said, winner) in SHORT_GAMES.items():
        code = await ann.person.create("me", "open", game=game, position=position)
        for guest in (ben, cho):
            await guest.page.evaluate(OPEN, f"/r/{code}")
        await ben.person.button("Take a seat").click()
        await expect(cho.person.prompt).to_have_text("You are watching.")
        state = new_game(game, position=position)
        for taps in moves:
            mover = (ann, ben)[state.turn]
            await mover.may_move()
            await mover.tap(*taps.split())
            state = state.play(move_of(state, taps.split()))
        await expect(cho.announced).to_contain_text(said)
        await expect(cho.person.result).to_contain_text(f"{winner} wins!")
        await expect((ann, ben)[state.places.index(1)].person.result).to_contain_text("You win!")
        await expect(cho.person.result).to_contain_text(re.compile("Checkmate|last coin"))


def move_of(state, taps):
    choices = state.guides()["choices"]
    return next(
        choice["move"]
        for choice in choices
        if choice["to"] == taps[-1] and (taps[0] == taps[-1] or choice["from"] == taps[0])
    )


@in_browser
@pytest.mark.parametrize(
    ("locale", "scheme", "games"),
    [
        ("en", "light", ["nim357", "phoenix", "frontier"]),
        ("ja", "dark", ["scorpion", "dragonchess"]),
    ],
)
async def test_each_board_and_its_help_are_accessible_on_a_small_phone(
    visit, locale, scheme, games
):
    ann = await visit("/#/changes", locale=locale, color_scheme=scheme, **SMALL_PHONE)
    board = Board(ann, touch=True)
    for game in games:
        await board.start(game)
        await expect(board.element).to_be_in_viewport(ratio=0.99)
        await ann.is_accessible()
        await ann.page.evaluate(OPEN, f"/#/help/{game}")
        await ann.page.locator(".help .scene svg").first.wait_for()
        await ann.page.locator(".chess-piece-list button").evaluate_all(
            "all => all.map((b) => b.click())"
        )
        await ann.is_accessible()


@in_browser
async def test_a_diagram_plays_its_moves_and_a_piece_can_be_tried_on_any_square(visit):
    ann = await visit("/#/help/frontier")
    await ann.button("Play it: The exchange").click()
    scene = ann.page.locator(".topic", has_text="The exchange")
    await expect(scene.locator("[data-square=f1]")).to_have_attribute("data-letter", "K")
    explorer = ann.page.locator(".chess-explorer")
    await expect(explorer.locator(".scene [data-mark=way-any]")).to_have_count(12)
    await explorer.locator(".scene").click(position={"x": 20, "y": 20})
    await expect(explorer.locator("[data-square=a8]")).to_be_visible()
    await expect(explorer.locator(".scene [data-mark=way-any]")).to_have_count(6)


@in_browser
async def test_the_pattern_of_a_piece_agrees_with_the_engine(visit):
    ann = await visit("/#/changes")
    chance = Random(7)
    for game in CHESS_GAMES:
        state, samples = new_game(game), []
        while state.turn is not None and len(samples) < 120:
            choices = state.guides()["choices"]
            plain = [c for c in choices if c["kind"] in ("move", "capture", "afar", "promotion")]
            samples.append([state.position, plain])
            state = state.play(chance.choice(choices)["move"])
        assert len(samples) > 20
        assert await ann.page.evaluate(MISSED, json.dumps([state.layout(), samples])) == []


@in_browser
@pytest.mark.parametrize("locale", ["en", "ja"])
async def test_no_explanation_is_long_enough_to_shift_the_board(visit, locale):
    ann = await visit("/#/changes", locale=locale, **SMALL_PHONE)
    await Board(ann).start("dragonchess")
    words = strings(locale, "games/chess")
    names = {key.split(".")[2]: name for key, name in words.items() if ".piece." in key}
    names["high_king"] = names["king"]
    texts = [text for key, text in words.items() if key.startswith(("refusal.", "chess.prompt."))]
    for piece, name in names.items():
        brief = words[f"chess.brief.{piece}"]
        texts.append(words["chess.prompt.about"].format(piece=name, text=brief))
    essay = "word " * 40
    assert await ann.prompt.evaluate(TOO_LONG, [*texts, essay]) == [essay]


def strings(language, *bundles):
    files = (WEB / bundle / f"{language}.json" for bundle in bundles)
    return {k: v for file in files for k, v in json.loads(file.read_text("utf-8")).items()}


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_every_refusal_ending_and_piece_has_words(game):
    family = "chess" if game in CHESS_GAMES else game
    keys = strings("en", "base", "table", f"games/{family}", f"games/{game}")
    folder = Path(hopstar_engine.__file__).parent / family
    source = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    for heading, own, shared, least in (
        ("How a game ends", "ended", "result", 2),
        ("Why a move is refused", "illegal", "refusal", 4),
    ):
        section = MANUAL.split(f"## {heading}")[1].split("\n## ")[0]
        firsts = " ".join(re.findall(r"^\| (`.*?`) \|", section, re.M)[1:])
        reasons = [word for word in re.findall(r"\w+", firsts) if f'"{word}"' in source]
        assert len(reasons) >= least
        for reason in reasons:
            assert {f"{game}.{own}.{reason}", f"{shared}.{reason}"} & keys.keys(), reason
    raised = re.findall(r'IllegalMove\((?:[^()]|\([^()]*\))*"(\w+)",?\s*\)', source)
    assert {"malformed", "game_over"} <= set(raised) <= set(reasons)
    for piece in new_game(game).layout().get("pieces", []):
        assert {f"chess.piece.{piece['name']}", f"chess.brief.{piece['name']}"} <= keys.keys()
