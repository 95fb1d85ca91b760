"""Whether the engine's help with some positions could serve a rated game."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from hopstar_engine import IllegalMove, State, new_game
from hopstar_engine.analysis import resembles
from hopstar_server.room.state import Room

SESSION_MS = 600_000
"""A live game with no move for this long has been left, and counts as a slow one."""


class Stake(NamedTuple):
    """A seat in a rated game, with that game's first and present positions."""

    seat: int
    start: State
    state: State


def is_in_session(room: Room, now: int) -> bool:
    """Whether the game is being played at a sitting, so that any help would be for it."""
    return not room.is_slow and now < room.turn_since + SESSION_MS


def stakes(room: Room, players: Collection[str]) -> list[Stake]:
    state = new_game(room.opened.game, room.opened.options, room.last.position)
    seats = [seat for player in players for seat in room.seats_of(player)]
    return [Stake(seat, room.start(), state) for seat in seats]


def serves(stakes: Sequence[Stake], first: State, moves: Sequence[str]) -> bool:
    """Whether these moves end at, or pass through, a position like one of the rated ones.

    Every game passes through the opening, so a rated game that is still there is compared only
    with the last position.
    """
    states = [first]
    with suppress(IllegalMove):
        for move in moves:
            states.append(states[-1].play(move))
    return any(
        resembles(state, seat, states[-1:] if resembles(state, seat, [start]) else states)
        for seat, start, state in stakes
    )
