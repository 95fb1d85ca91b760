import pytest

from hopstar_engine import IllegalMove, new_game
from tests.engine.chess.positions import GAMES, after, setup, targets


def test_the_scorpion_lands_just_behind_the_first_piece_of_either_colour():
    state = setup("scorpion", "Ka1 Pa4 nd4 ne5 kh7")
    assert targets(state, "a1") == {"a2", "b1", "b2", "a5", "e5"}


def test_setting_a_hurdle_gives_check_king_against_king():
    state = setup("scorpion", "Ke1 Rh7 ke8")
    assert state.play("h7e7").facts()["check"] == "e8"
    assert "h2e2" not in setup("scorpion", "Ke1 Rh2 ke8").legal_moves()


def test_a_scorpion_and_a_bishop_can_mate():
    state = new_game("scorpion", position="8/8/8/8/8/1K6/1B6/k7 b - - 0 1")
    assert (state.reason, state.places) == ("checkmate", (1, 2))


def test_the_frontier_goes_three_squares_at_most():
    assert targets(setup("frontier", "Fa1 Kh2 kh8"), "a1") == {"a2", "a3", "a4", "b1", "c1", "d1"}


def test_the_exchange_escapes_a_check_and_ends_castling():
    state = setup("frontier", "Ke1 Ff1 Fa1 qe7 ke8", rest="Q - 0 1").play("e1f1s")
    assert state.position == "4k3/4q3/8/8/8/8/8/F3FK2 b - - 1 1"
    assert state.path == ("e1", "f1")
    assert state.facts() == {"kind": "exchange", "second": {"from": "f1", "to": "e1"}}


def test_castling_tells_where_the_second_piece_goes():
    state = setup("frontier", "Ke1 Fa1 ke8", rest="Q - 0 1").play("e1c1")
    assert state.facts() == {"kind": "castle", "second": {"from": "a1", "to": "d1"}}


def test_en_passant_tells_where_the_pawn_was_taken():
    state = after(new_game("phoenix"), "e2e4 a7a6 e4e5 d7d5 e5d6")
    assert state.facts() == {"kind": "en_passant", "captured": {"square": "d5", "piece": "p"}}


@pytest.mark.parametrize(
    ("game", "letters"), [("scorpion", "QRBN"), ("frontier", "QFBN"), ("phoenix", "QRBH")]
)
def test_a_pawn_promotes_to_the_pieces_of_its_game(game, letters):
    choices = setup(game, "Ka1 Pb7 kh6").guides()["choices"]
    assert [choice for choice in choices if choice["from"] == "b7"] == [
        {"move": f"b7b8{new.lower()}", "from": "b7", "to": "b8", "kind": "promotion", "piece": new}
        for new in letters
    ]


def test_a_captured_phoenix_is_placed_and_then_its_owner_moves():
    state = setup("phoenix", "Ke1 Ha1 ra8 ke8", turn=1).play("a8a1")
    assert state.position == "4k3/8/8/8/8/8/8/r3K3 w - - 0 2 *"
    assert (state.facts()["placing"], state.facts()["check"]) == ("Z", "e1")
    assert set(state.legal_moves()) == {f"H@{file}1" for file in "bcdfgh"}
    blocked = state.play("H@c1")
    assert (blocked.turn, blocked.path) == (0, ("c1",))
    assert blocked.position == "4k3/8/8/8/8/8/8/r1Z1K3 w - - 0 2"
    assert blocked.facts() == {"kind": "placing", "piece": "Z"}
    assert after(blocked, "e1e2 a1c1").facts().get("placing") is None


def test_a_placing_that_does_not_block_can_be_mate():
    state = setup("phoenix", "Kh1 Pg2 Ph2 Hb1 rb8 ke8", turn=1).play("b8b1")
    assert state.play("H@a1").reason == "checkmate"
    assert state.play("H@g1").turn == 0


def test_a_phoenix_with_no_square_is_lost():
    state = setup("phoenix", "Ra1 Bb1 Bc1 Qd1 Ke1 Rf1 Rg1 Ha5 ra8 kf4 Pd2 Pf2", turn=1)
    assert state.play("a8a5").position.endswith(" w - - 0 2")
    assert after(state, "f4e5 g1g2 a8a5").legal_moves() == ("H@h1", "H@g1")


def test_a_last_phoenix_that_returns_is_no_draw():
    assert setup("phoenix", "Ke1 Hd7 ke8", turn=1).play("e8d7").reason is None
    assert setup("phoenix", "Ke1 Zd7 ke8", turn=1).play("e8d7").reason == "bare_kings"


def test_the_dragon_captures_from_afar_and_stays():
    state = setup("dragonchess", "K2a1 R1e5 w2e6 k2l8").play("1e5-2e6")
    assert state.position == setup("dragonchess", "K2a1 R1e5 k2l8", turn=1).position
    assert state.facts() == {"kind": "afar", "captured": {"square": "2e6", "piece": "w"}}


def test_a_basilisk_parries_a_check_by_freezing_and_is_then_pinned():
    state = setup("dragonchess", "K2e1 B3e4 o2e5 k2l8").play("3e4-3e5")
    assert state.facts() == {"frozen": ["2e5"]}
    assert targets(state, "2e5") == set()
    assert targets(state.play("2l8-2k8"), "3e5") == set()


def test_a_king_may_step_next_to_a_frozen_king():
    assert "2e4" in targets(setup("dragonchess", "K2e3 B3e5 k2e5"), "2e3")


def test_a_warrior_becomes_a_hero_without_a_choice():
    state = setup("dragonchess", "K2a1 W2c7 k2l8").play("2c7-2c8")
    assert state.facts() == {"kind": "promotion", "piece": "H"}


def test_only_a_warrior_or_a_capture_restarts_the_fifty_moves():
    state = after(new_game("dragonchess"), "1a2-1b3 3b7-3b6")
    assert (state.board.clock, state.play("2a2-2a3").board.clock) == (2, 0)


@pytest.mark.parametrize(
    ("game", "there_and_back"),
    [
        ("scorpion", "g1f3 g8f6 f3g1 f6g8"),
        ("phoenix", "g1e4 g8e5 e4g1 e5g8"),
        ("dragonchess", "2b1-2a3 2b8-2a6 2a3-2b1 2a6-2b8"),
    ],
)
def test_a_position_that_stands_for_the_third_time_is_a_draw(game, there_and_back):
    twice = after(new_game(game), there_and_back)
    assert twice.reason is None
    thrice = after(twice, there_and_back)
    assert (thrice.reason, thrice.places, thrice.turn) == ("repetition", (1, 1), None)


def test_mate_on_the_last_of_the_fifty_moves_is_mate():
    state = setup("frontier", "Kg6 Qa1 kg8", rest="- - 99 80")
    assert (state.play("a1a8").reason, state.play("a1a3").reason) == ("checkmate", "fifty_moves")


@pytest.mark.parametrize("game", GAMES)
def test_a_settled_game_is_a_draw(game):
    state = new_game(game).settle()
    assert (state.reason, state.places, state.legal_moves()) == ("settled", (1, 1), ())
    assert state.settle() is state
    with pytest.raises(IllegalMove) as refusal:
        state.play(new_game(game).legal_moves()[0])
    assert refusal.value.reason == "game_over"
