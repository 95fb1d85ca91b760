import json
import pickle
from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hopstar_engine import IllegalMove, InvalidSetup, new_game
from tests.engine.diamond.boards import pieces_of, states
from tests.engine.diamond.spoilers import ends

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def mangled(text, alphabet, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        insert = chance.choice([*alphabet, "", "", text, "9" * 5000])
        text = text[:at] + insert + text[at + chance.randint(0, 2) :]
    return text


@seeded
@given(states)
def test_every_listed_move_plays_and_conserves_the_pieces(state):
    moves = state.legal_moves()
    assert bool(moves) == (state.turn is not None)
    assert len(set(map(ends, moves))) == len(moves)
    for move in moves:
        assert Counter(state.play(move).position[:-2]) == Counter(state.position[:-2])


@seeded
@given(states, st.randoms(use_true_random=True))
def test_positions_and_pickles_round_trip_as_a_game_goes_on(state, chance):
    for _ in range(5):
        moves = state.legal_moves()
        swaps = [move for move in moves if "~" in move]
        state = state.play(chance.choice(swaps or moves)) if moves else state
    for shown in (state, state.settle()):
        again = new_game(shown.game, shown.options, shown.position)
        assert (again.position, again.legal_moves()) == (shown.position, shown.legal_moves())
        assert again.facts()["distances"] == shown.facts()["distances"]
        assert pickle.loads(pickle.dumps(shown)) == shown
        assert len(pickle.dumps(shown)) < 600
        described = [shown.options, shown.layout(), shown.facts(), shown.guides()]
        assert json.loads(json.dumps(described)) == described


@seeded
@given(states, st.randoms(use_true_random=True))
def test_a_walk_along_the_guides_plays_just_where_a_listed_move_ends(state, chance):
    listed = set(map(ends, state.legal_moves()))
    for start, graph in state.guides()["hops"].items():
        path = [start]
        while onward := [hole for hole in graph[path[-1]] if hole not in path]:
            path.append(chance.choice(onward))
            assert accepts(state, "-".join(path)) == ((start, path[-1]) in listed)


@seeded
@given(states, st.randoms(use_true_random=True))
def test_two_holes_make_a_move_just_when_it_is_listed(state, chance):
    holes = [name for name, _, _ in state.layout()["holes"]]
    listed = set(state.legal_moves())
    for start in chance.sample(list(pieces_of(state)), 6):
        for move in (f"{start}{joint}{end}" for end in holes for joint in "-~"):
            assert accepts(state, move) == (move in listed)


def accepts(state, move):
    try:
        state.play(move)
    except IllegalMove:
        return False
    return True


def test_a_mangled_move_is_played_or_refused_in_a_short_message():
    chance, state = Random(1), new_game("diamond")
    moves, refusals = state.legal_moves(), []
    for _ in range(5000):
        try:
            state.play(mangled(chance.choice(moves), "lmn0156-~ \n\0１\ud800", chance))
        except IllegalMove as error:
            refusals.append(error)
    assert {"malformed", "unknown_hole", "occupied"} <= {error.reason for error in refusals}
    assert max(len(str(error).encode()) for error in refusals) < 300


def test_a_mangled_position_is_playable_or_refused_in_a_short_message():
    chance, start = Random(1), new_game("diamond").position
    messages = []
    for _ in range(3000):
        try:
            state = new_game("diamond", None, mangled(start, "abAfz./- \n\0ａ\ud800", chance))
        except InvalidSetup as error:
            messages.append(str(error))
        else:
            assert len(pieces_of(state)) == 30
    assert 0 < max(len(message.encode()) for message in messages) < 300
