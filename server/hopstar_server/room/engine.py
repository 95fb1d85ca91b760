"""The engine's states as the protocol's frames, and its errors as refusals."""

from collections.abc import Container, Iterable

from hopstar_engine import IllegalMove, InvalidSetup, State, new_game
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Frame, Options


def set_up(game: str, options: Options | None, position: str | None = None) -> State:
    try:
        return new_game(game, options, position)
    except InvalidSetup as error:
        raise Refusal(
            "bad_request",
            str(error),
            error.reason,
            at=error.at or None,
            seat=error.seat,
            wanted=error.wanted,
        ) from None


def refusal(error: IllegalMove, ply: int | None = None) -> Refusal:
    return Refusal("illegal_move", str(error), error.reason, hop=error.hop, ply=ply)


def to_frame(
    state: State, seat: int | None = None, move: str | None = None, covered: bool = False
) -> Frame:
    facts = state.facts()
    return Frame(state.position, state.turn, state.finished, facts, seat, move, state.path, covered)


def play_through(
    state: State, moves: Iterable[str], covered: Container[int] = ()
) -> tuple[State, tuple[Frame, ...]]:
    """The last state, and a frame for the first and for each move."""
    frames = [to_frame(state)]
    for ply, move in enumerate(moves):
        seat = state.turn
        try:
            state = state.play(move)
        except IllegalMove as error:
            raise refusal(error, ply) from None
        frames.append(to_frame(state, seat, move, ply in covered))
    return state, tuple(frames)
