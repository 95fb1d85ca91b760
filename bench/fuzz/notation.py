"""Positions and moves of every game."""

import pickle
from random import Random

from bench.fuzz.inputs import any_game, require_clear, spoiled
from hopstar_engine import IllegalMove, InvalidSetup, State, new_game


def check_position(chance: Random) -> str:
    """A spoiled position is refused, or is one that can be written, read again and played on."""
    source = any_game(chance)[0][-1]
    text = spoiled(source.position, chance)
    try:
        state = new_game(source.game, source.options, text)
    except InvalidSetup as error:
        require_clear(error)
        return "refused"
    _require_sound(state)
    if moves := state.legal_moves():
        _require_sound(state.play(chance.choice(moves)))
    return "read"


def check_move(chance: Random) -> str:
    """A spoiled move is refused, or does just what one of the listed moves does."""
    states, played = any_game(chance)
    state = states[-1]
    legal = state.legal_moves()
    text = chance.choice(chance.choice((legal, played)) or ["a1"])
    if chance.random() < 0.8:
        text = spoiled(text, chance, [f"-{hole}" for hole in state.path])
    try:
        after = state.play(text)
    except IllegalMove as error:
        require_clear(error)
        assert text not in legal, (state, text)
        return "refused"
    _require_sound(after)
    # A chain of hops may take another way than the listed one.
    assert text in legal or after.position in {state.play(move).position for move in legal}, text
    return "played"


def _require_sound(state: State) -> None:
    again = new_game(state.game, state.options, state.position)
    assert again.position == state.position, (state, again)
    assert (state.turn is None) == (state.places is not None) == (not state.legal_moves()), state
    # A position holds no history, so it may go on where a game ended by repetition.
    assert state.turn is None or again.legal_moves() == state.legal_moves(), state
    assert pickle.loads(pickle.dumps(state)) == state, state
