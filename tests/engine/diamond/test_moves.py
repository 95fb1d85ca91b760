import pytest

from hopstar_engine import IllegalMove, new_game
from tests.engine.diamond.boards import arrange, goal, pieces_of
from tests.engine.diamond.spoilers import ends


def landings(row):
    """Where the first piece of a drawn row can go along it, counted from 0."""
    pieces = {}
    for place, piece in enumerate(row.split(), 1):
        if piece != ".":
            pieces[piece] = f"{pieces.get(piece, '')} i{place}"
    moves = map(ends, arrange(pieces, seating="facing").legal_moves())
    return sorted(int(end[1]) - 1 for start, end in moves if start == "i1" and end[0] == "i")


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return caught.value.reason, caught.value.hop


def test_a_piece_steps_to_any_of_its_six_neighbours():
    moves = [move for move in arrange({"a": "i5"}).legal_moves() if move.startswith("i5")]
    assert sorted(moves) == ["i5-h5", "i5-h6", "i5-i4", "i5-i6", "i5-j5", "i5-j6"]


def test_a_piece_hops_any_colour_and_may_stop_at_any_landing():
    assert landings("a b . a . b .") == [2, 4, 6]


def test_a_step_is_never_followed_by_a_hop():
    assert landings("a . b .") == [1]


def test_the_king_clears_a_line_but_a_plain_piece_does_not():
    assert landings("A b a b . .") == [4]
    assert landings("a b a b . .") == []


def test_the_king_lands_in_the_first_gap_and_may_go_on():
    assert landings("A b . a b . .") == [2, 5]


def test_nobody_hops_a_king():
    assert landings("a A .") == landings("a B .") == landings("A B .") == []
    assert landings("A b B b .") == []


def test_the_hole_that_a_piece_left_is_a_gap_for_the_rest_of_its_turn():
    state = arrange({"A": "i5", "a": "i4 i6 h5 h6"})
    assert refusal(state, "i5-i3-i7") == ("broken_line", 2)


def test_a_longer_way_to_the_same_hole_is_accepted_and_kept_as_given():
    state = arrange({"a": "i5 i6 h6 h7"})
    assert "i5-i7" in state.legal_moves()
    assert "i5-g7-i7" not in state.legal_moves()
    assert state.play("i5-g7-i7").path == ("i5", "g7", "i7")
    assert state.play("i5-g7-i7").position == state.play("i5-i7").position


@pytest.mark.parametrize(
    ("move", "reason", "hop"),
    [
        ("", "malformed", None),
        ("i5", "malformed", None),
        ("i5-", "malformed", None),
        ("I5-H5", "malformed", None),
        ("i5~i6~i7", "malformed", None),
        ("i5-i7~a1", "malformed", None),
        (None, "malformed", None),
        ("z1-i5", "unknown_hole", None),
        ("i5-i7-i10", "unknown_hole", 2),
        ("g5-g6", "no_piece", None),
        ("i6-i7", "not_your_piece", None),
        ("i5-i6", "occupied", 1),
        ("i5-i7-h6", "not_in_line", 2),
        ("i5-g5", "nothing_to_hop", 1),
        ("i5-f5", "nothing_to_hop", 1),
        ("i5-i2", "too_far", 1),
        ("i4-i7", "too_far", 1),
        ("j6-j9", "broken_line", 1),
        ("i5-k7", "hop_king", 1),
        ("i5-i7-i8", "step_in_chain", 2),
        ("i5-h5-h7", "step_in_chain", 1),
        ("i5-i7-i5", "revisit", 2),
        ("i5-i5", "revisit", 1),
    ],
)
def test_a_refusal_says_which_hop_fails_and_why(move, reason, hop):
    assert refusal(arrange({"a": "i3 i4 i5", "b": "i6 j7", "A": "j6"}), move) == (reason, hop)


def test_a_refusal_explains_itself_in_plain_words():
    with pytest.raises(IllegalMove, match=r"^Hop 2, from i7 to i9, fails: nobody hops a king\.$"):
        arrange({"a": "i5 i6", "B": "i8"}).play("i5-i7-i9")


def test_a_closed_tip_allows_no_landing():
    assert refusal(arrange({"a": "j3 j2"}), "j3-j1") == ("foreign_tip", 1)
    assert refusal(arrange({"a": "k3"}), "k3-k2") == ("foreign_tip", 1)


def test_a_piece_may_pass_through_a_tip_but_not_stop_there():
    state = arrange({"a": "j3 j2", "b": "i1"}, foreign="pass", seating="facing")
    assert refusal(state, "j3-j1") == ("foreign_stop", 1)
    assert "j3-j1-h2" in state.legal_moves()
    assert state.play("j3-j1-h2").path == ("j3", "j1", "h2")


def test_an_open_tip_is_like_any_other_place():
    assert pieces_of(arrange({"a": "k3"}, foreign="open").play("k3-k2"))["k2"] == "a"


def blocked(outside="i5", **options):
    """Seat 0 lacks only the corner of its goal, where seat 1 has left a piece."""
    return arrange({"A": "a1", "a": f"{goal(but='a1 e5')} {outside}", "b": "e5"}, **options)


def test_a_swap_exchanges_the_two_pieces_and_is_the_whole_turn():
    state = blocked(players=3)
    assert "i5~e5" in state.legal_moves()
    after = state.play("i5~e5")
    assert (pieces_of(after)["e5"], pieces_of(after)["i5"]) == ("a", "b")
    assert (after.path, after.turn) == (("i5", "e5"), 1)


def test_kings_may_take_part_in_a_swap():
    state = arrange({"A": "i5", "a": goal(but="a1"), "B": "a1"}, seating="facing")
    assert state.play("i5~a1").places == (1, 2)


def test_each_condition_of_the_swap_has_its_own_refusal():
    assert refusal(blocked(swap=False), "i5~e5") == ("swap_off", None)
    assert refusal(new_game("diamond"), "m7~e5") == ("swap_goal_not_full", None)
    assert refusal(new_game("diamond", {"preset": "chinese"}), "n1~a1") == ("swap_needs_own", None)
    assert refusal(blocked(outside="n1"), "n1~e5") == ("swap_foreign", None)
    for move in ("e5~i5", "i5~e6", "e6~e5", "i5~e4", "i6~e5", "i5~i5"):
        assert refusal(blocked(), move) == ("swap_wrong_pieces", None)
