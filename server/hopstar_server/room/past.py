"""The moves that a room is opened with, to play on from the middle of another game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hopstar_engine import IllegalMove, State
from hopstar_protocol.errors import Refusal
from hopstar_server.room import engine, events
from hopstar_server.room.moves import KEPT_EVERY
from hopstar_server.room.state import Room


class Past(NamedTuple):
    """`states` are those that a `MoveList` would have cached, by ply."""

    moved: Sequence[events.Moved]
    states: Mapping[int, State]


NONE = Past((), {})


def replay(state: State, moves: Sequence[str]) -> Past:
    """The events of these moves. A long list takes a while, so a node calls this in a worker."""
    moved, states = [], {}
    for ply, move in enumerate(moves):
        seat = state.turn
        try:
            state = state.play(move)
        except IllegalMove as error:
            raise engine.refusal(error, ply) from None
        if seat is None or state.turn is None:
            raise Refusal("bad_request", f"`moves` end the game, with move {ply + 1}.")
        after = state.path, state.position, state.turn, state.finished, state.facts()
        moved.append(events.Moved(ply, seat, move, *after))
        if (ply + 1) % KEPT_EVERY == 0:
            states[ply + 1] = state
    return Past(moved, states | {len(moves): state})


def lend_states(past: Past, opened: events.Event, room: Room) -> None:
    """Spare the node from replaying these moves itself when the room first needs a rule.

    A repeated `create` may find its room with other moves by now, and then lends nothing.
    """
    moves = [moves.move for moves in room.moves.forwards()]
    if room.opened == opened and moves == [moved.move for moved in past.moved]:
        room.moves.remember_all(past.states)
