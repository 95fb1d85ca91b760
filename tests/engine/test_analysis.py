import pickle

import pytest

from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.analysis import best_lines, can_analyse, resembles
from hopstar_engine.bots import choose_move
from hopstar_engine.games import GAMES

TEN = {"preset": "ten"}


def played(options, plies, game="diamond", seed=1):
    states = [new_game(game, options)]
    while len(states) <= plies and states[-1].turn is not None:
        states.append(states[-1].play(choose_move(states[-1], "normal", seed=seed)))
    return states


@pytest.mark.parametrize("options", [TEN, TEN | {"players": 3}, TEN | {"players": 1}])
def test_the_best_three_moves_are_legal_in_order_and_the_same_every_time(options):
    for state in played(options, 999)[:-1:15]:
        lines = best_lines(state)
        assert lines == best_lines(state)
        assert len({line.move for line in lines}) == 3
        assert [line.cost for line in lines] == sorted([0, lines[1].cost, lines[2].cost])
        for line in lines:
            after = state.play(line.move)
            assert line.path == after.path
            assert [left > 0 for left in line.to_go] == [d > 0 for d in after.facts()["distances"]]


def test_a_move_that_finishes_is_the_best_and_an_ended_game_has_none():
    *_, last, ended = played(TEN, 999)
    best = best_lines(last)[0]
    assert (best.to_go[last.turn], last.play(best.move).places) == (0, ended.places)
    assert best_lines(ended) == ()


def test_in_a_race_the_best_moves_finish_no_later_than_was_said():
    state = played(TEN | {"players": 1}, 999)[-6]
    promised = best_lines(state)[0].to_go[0] + 1
    for _ in range(int(promised)):
        state = state.play(best_lines(state)[0].move)
    assert state.places == (1,)


def test_only_the_diamond_game_is_evaluated():
    assert [game for game in GAMES if can_analyse(game)] == ["diamond"]
    with pytest.raises(ValueError, match="no evaluation"):
        best_lines(new_game("nim357"))


def test_a_position_resembles_its_next_few_moves_but_not_another_game_or_another_stage():
    states = played({}, 50)
    assert all(resembles(states[24], 0, [state]) for state in states[20:29])
    assert not resembles(states[24], 0, [states[0], states[50], played({}, 24, seed=2)[-1]])


def test_mirroring_the_board_or_removing_the_rival_or_changing_seats_hides_nothing():
    state = played({"seating": "facing"}, 24)[-1]
    rows = state.position.split()[0].translate(str.maketrans("bB", "..")).split("/")
    mirrored = "/".join(row[::-1] for row in rows)
    assert resembles(state, 0, [new_game("diamond", {"players": 1}, f"{mirrored} a")])
    turned = state.position.split()[0][::-1].translate(str.maketrans("aAbB", "bBaA"))
    assert resembles(state, 0, [new_game("diamond", state.options, f"{turned} b")])


def test_chess_positions_are_alike_with_the_colours_changed_and_all_of_3_5_7_are():
    state = new_game("scorpion", position="4k3/8/8/8/2Q5/1P6/P7/1K5R w - - 0 1")
    flipped = new_game("scorpion", position="r5k1/7p/6p1/5q2/8/8/8/3K4 b - - 0 1")
    assert resembles(state, 0, [flipped])
    assert not resembles(state, 0, [new_game("scorpion")])
    assert resembles(new_game("nim357"), 0, [new_game("nim357", position="0/0/1 a")])


def ten(**changes):
    start = new_game("diamond", TEN)
    cells = list(start.position)
    for hole, piece in changes.items():
        cells[start.rules.board.holes[hole]] = piece
    return "diamond", TEN, "".join(cells)


def chess(position, game="scorpion"):
    return game, None, position


@pytest.mark.parametrize(
    ("setup", "reason", "at", "seat", "wanted"),
    [
        (ten(g4="c"), "unknown_piece", ("g4",), None, None),
        (ten(g4="A"), "king_count", ("g4", "m1"), 0, 1),
        (ten(m1="."), "king_count", (), 0, 1),
        (ten(k1=".", j1="a"), "in_foreign_tip", ("j1",), 0, None),
        (chess("8/8/8/8/8/8/8/K7 w - -"), "king_count", (), 1, 1),
        (chess("k6P/8/8/8/8/8/8/K7 w - -"), "misplaced", ("h8",), 0, None),
        (chess("k6R/8/8/8/8/8/8/1K6 w - -"), "check_out_of_turn", ("a8",), 1, None),
        (chess("k7/8/8/8/8/8/PPPPPPPP/1KQQ4 w - -"), "too_many_pieces", ("c1", "d1"), 0, None),
        (chess("k7/8/8/8/8/8/8/4K3 w K -"), "bad_castling", ("h1",), 0, None),
        (chess("k7/8/8/8/8/8/8/4K3 w - e6"), "bad_en_passant", ("e6",), None, None),
        (chess("k7/8/8/8/8/8/8/4K3 w - - 3 9 *", "phoenix"), "bad_placing", (), None, None),
        (("nim357", None, "4/5/7 a"), "too_many_coins", ("a3",), None, 3),
        (("nim357", None, "0/0/0 a"), "no_coins", (), None, None),
        (("nim357", None, "nonsense"), "bad_setup", (), None, None),
    ],
)
def test_an_impossible_position_has_a_reason_and_a_place(setup, reason, at, seat, wanted):
    with pytest.raises(InvalidSetup) as raised:
        new_game(*setup)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.reason, error.at, error.seat, error.wanted) == (reason, at, seat, wanted)
