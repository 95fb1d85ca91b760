import re
from contextlib import suppress
from random import Random

import pytest

from hopstar_engine import IllegalMove, InvalidSetup, new_game
from tests.engine.chess.positions import GAMES, setup
from tests.support.paths import DOCS

MANUAL = (DOCS / "players/games.md").read_text("utf-8")
PLACING = "Ke1 Bb1 Pa2 kf4"


@pytest.mark.parametrize(
    ("game", "pieces", "rest", "move", "reason"),
    [
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "a2-a4", "malformed"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "a2a4\n", "malformed"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "a2a4q", "malformed"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", None, "malformed"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "H@a1", "malformed"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "b2b4", "no_piece"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "e8e7", "not_your_piece"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "a2a5", "cannot_move_there"),
        ("scorpion", "Ke1 Pa2 ke8", "- - 0 1", "a2a2", "cannot_move_there"),
        ("scorpion", "Ke1 Pa7 kh6", "- - 0 1", "a7a8", "bad_promotion"),
        ("frontier", "Ke1 Pa7 kh6", "- - 0 1", "a7a8r", "bad_promotion"),
        ("frontier", "Ke1 Ff1 qf8 ke8", "- - 0 1", "e1f1s", "leaves_check"),
        ("frontier", "Ke1 Ff2 ke8", "- - 0 1", "e1f2s", "cannot_move_there"),
        ("frontier", "Ke1 Fh1 qf8 ke8", "K - 0 1", "e1g1", "cannot_castle"),
        ("phoenix", PLACING, "- - 0 1", "H@a1", "no_placing_due"),
        ("phoenix", PLACING, "- - 0 1 *", "a2a3", "placing_due"),
        ("phoenix", PLACING, "- - 0 1 *", "H@a8", "not_back_rank"),
        ("phoenix", PLACING, "- - 0 1 *", "H@b1", "occupied"),
        ("phoenix", PLACING, "- - 0 1 *", "H@d1", "placing_gives_check"),
        ("dragonchess", "K2a1 O2e5 b3e5 k2l8", "", "2e5-2e6", "frozen"),
        ("dragonchess", "K2a1 O2e5 k2l8", "", "4e5-2e6", "malformed"),
    ],
)
def test_a_move_is_refused_with_a_documented_reason(game, pieces, rest, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        setup(game, pieces, rest=rest).play(move)
    assert refusal.value.reason == reason
    assert f"`{reason}`" in MANUAL


@pytest.mark.parametrize(
    ("game", "pieces", "rest", "cause"),
    [
        ("scorpion", "Ke1", "- - 0 1", "Black must have one king, not 0"),
        ("scorpion", "Ke1 Ka1 ke8", "- - 0 1", "White must have one king, not 2"),
        ("scorpion", "Ke1 Pe7 ke8", "- - 0 1", "Black is in check, but is not to move"),
        ("scorpion", "Ke1 Pa8 ke8", "- - 0 1", "The pawn cannot stand on a8"),
        ("scorpion", "Ke1 ke8", "K - 0 1", "right K needs White's rook on h1"),
        ("scorpion", "Ke1 Rh1 ke8", "KK - 0 1", "castling field"),
        ("scorpion", "Ke1 ke8", "- d6 0 1", "No pawn can just have passed over d6"),
        ("scorpion", "Ke1 ke8", "- d9 0 1", "en passant field"),
        ("scorpion", "Ke1 ke8", "- - -1 1", "halfmove clock"),
        ("scorpion", "Ke1 ke8", "- - 0 0", "move number"),
        ("scorpion", "Ke1 ke8", "- - 0 1 *", "6 fields"),
        ("phoenix", "Ke1 ke8", "- - 0 1 x", "seventh field"),
        ("phoenix", "Ke1 ke8", "- - 3 1 *", "clock must be 0"),
        ("phoenix", "Ra1 Bb1 Bc1 Qd1 Ke1 Rf1 Rg1 Rh1 ke8", "- - 0 1 *", "no square qualifies"),
        ("dragonchess", "K2a1 R2e5 k2l8", "", "The dragon cannot stand on 2e5"),
        ("dragonchess", "K2a1 M2b1 M2c1 k2l8", "", "Gold has more of the mage"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(game, pieces, rest, cause):
    with pytest.raises(InvalidSetup, match=re.escape(cause)):
        setup(game, pieces, rest=rest)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("/8/8/8/8/", "/8/8/8/", "8 ranks"),
        ("/8/P", "/7/P", "8 squares"),
        ("/8/P", "/44/P", "8 squares"),
        ("/8/P", "/7R/P", "Unknown piece 'R'"),
        ("/8/P", "/7Q/P", "more of the queen"),
        (" w ", " wb ", "side to move"),
    ],
)
def test_a_spoilt_start_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(InvalidSetup, match=cause):
        new_game("frontier", position=new_game("frontier").position.replace(old, new))


@pytest.mark.parametrize("game", [*GAMES, "nim357"])
@pytest.mark.parametrize("options", [{"players": 3}, {"players": 2.0}, {"first": 1}])
def test_the_only_option_is_two_players(game, options):
    with pytest.raises(InvalidSetup, match="option"):
        new_game(game, options)


@pytest.mark.parametrize("game", GAMES)
def test_a_mistyped_position_is_refused_or_can_be_played(game):
    chance, start, playable = Random(1), new_game(game).position, 0
    for _ in range(600):
        at = chance.randrange(len(start))
        typed = chance.choice([*start, *"0*-９²é.\n", ""])
        with suppress(InvalidSetup):
            state = new_game(game, position=start[:at] + typed + start[at + chance.randrange(2) :])
            assert state.play(state.legal_moves()[0]).turn is not None
            playable += 1
    assert 0 < playable < 300
