"""Records for tests."""

from functools import cache
from random import Random

import pytest

from hopstar_engine import new_game
from hopstar_engine.record import Record, RecordError, read_record


def record_of(first, moves, **fields):
    """These moves from the state `first`, with the result that the rules give them."""
    last = first
    for move in moves:
        last = last.play(move)
    usual = {
        "game": first.game,
        "options": first.options,
        "start": None if first == new_game(first.game, first.options) else first.position,
        "moves": tuple(moves),
        "players": ("Ann", "Ben", "Cho", "Dai", "Eri", "Fay")[: first.options["players"]],
        "covered": frozenset(),
        "places": last.places,
        "reason": last.reason,
        "date": "2026-12-25",
    }
    return Record(**usual | fields)


@cache
def played(game, plies):
    """A game of random moves."""
    state, moves, chance = new_game(game), [], Random(1)
    while state.turn is not None and len(moves) < plies:
        moves.append(chance.choice(state.legal_moves()))
        state = state.play(moves[-1])
    return record_of(new_game(game), moves)


def refusal(data):
    with pytest.raises(RecordError) as caught:
        read_record(data)
    return caught.value
