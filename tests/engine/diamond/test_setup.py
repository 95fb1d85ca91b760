import pytest

from hopstar_engine import InvalidSetup, new_game
from tests.engine.diamond.boards import pieces_of

START = (
    "./../.../..../Bbbbb...ccccC/bbbb....cccc/bbb.....ccc/bb......cc/b.......c/........../"
    ".........../............/....aaaaa..../aaaa/aaa/aa/A a"
)


def test_the_standard_game_for_three_starts_as_the_rules_draw_it():
    state = new_game("diamond", {"players": 3})
    assert (state.position, state.path, state.facts()) == (START, (), {"distances": [176] * 3})


def test_options_override_the_preset_and_come_back_complete():
    state = new_game("diamond", {"preset": "chinese", "king": True, "first": 1})
    assert state.turn == 1
    assert state.options == {
        "preset": "chinese",
        "board": "large",
        "camp": "tip",
        "king": True,
        "foreign": "pass",
        "seating": "facing",
        "swap": True,
        "players": 2,
        "first": 1,
    }


@pytest.mark.parametrize(
    ("options", "holes", "pieces", "tips"),
    [
        ({}, 121, 15, [0, 2]),
        ({"players": 1}, 121, 15, [0]),
        ({"preset": "ten", "players": 3}, 73, 10, [0, 2, 4]),
        ({"preset": "chinese"}, 121, 10, [0, 3]),
        ({"preset": "chinese", "players": 4}, 121, 10, [0, 2, 3, 5]),
        ({"board": "small", "camp": "tip", "players": 6}, 73, 6, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_the_layout_shows_each_seat_at_home_opposite_its_goal(options, holes, pieces, tips):
    state = new_game("diamond", options)
    layout = state.layout()
    assert len(layout["holes"]) == holes
    assert [seat["tip"] for seat in layout["seats"]] == tips
    assert [seat["distance"] for seat in layout["seats"]] == state.facts()["distances"]
    for letter, seat in zip("abcdef", layout["seats"], strict=False):
        assert seat["home"] == [h for h, p in pieces_of(state).items() if p.lower() == letter]
        assert len(seat["home"]) == len(seat["goal"]) == pieces
        assert seat["apex"] in layout["tips"][(seat["tip"] + 3) % 6]


def test_the_layout_counts_half_spacings_from_the_axis_and_tips_clockwise():
    layout = new_game("diamond").layout()
    assert layout["holes"][:3] == [["a1", 0, 0], ["b1", -1, 1], ["b2", 1, 1]]
    for tip, apex in zip(layout["tips"], ["q1", "m1", "e1", "a1", "e13", "m13"], strict=True):
        assert apex in tip


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colour": "red"}, "Unknown option 'colour'"),
        ({"preset": "huge"}, "preset must be one of 'standard', 'ten'"),
        ({"preset": ["ten"]}, "preset .* type list"),
        ({"king": 1}, "king must be one of True, False, not 1"),
        ({"players": True}, "players .* not True"),
        ({"players": 2.0}, "players .* not 2.0"),
        ({"players": 5}, "players must be one of 1, 2, 3, 4, 6, not 5"),
        ({"players": 10**5000}, "a huge number"),
        ({"players": 4}, "camp must be 'tip'"),
        ({"first": 2}, "first must be a seat from 0 to 1"),
        ([], "options must be a map"),
    ],
)
def test_wrong_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(InvalidSetup, match=cause):
        new_game("diamond", options)


def test_an_unknown_game_is_refused_with_the_list_of_games():
    with pytest.raises(InvalidSetup, match=r"Unknown game 'go'.*diamond"):
        new_game("go")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("", "rows joined by"),
        (START[:-2], "the seat to move"),
        (START[2:], "has 17 rows, not 16"),
        ("." + START, "Row 1 of the position has 2 holes"),
        ("d" + START[1:], "'d' on a1"),
        ("a" + START[1:], "seat 0 15 plain pieces"),
        (START.replace("B", "b"), "seat 1 0 kings"),
        (START.replace("....aaaaa", "a....aaaa"), "seat 0 on m1, in a foreign tip"),
        (START[:-1] + "d", "must be one of a b c -, not 'd'"),
        (7, "must be text"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(position, cause):
    with pytest.raises(InvalidSetup, match=cause):
        new_game("diamond", {"players": 3}, position)
