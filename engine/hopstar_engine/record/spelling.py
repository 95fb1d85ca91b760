"""From a move as somebody wrote it to the move as its game spells it."""

import re
from contextlib import suppress

from hopstar_engine.errors import IllegalMove
from hopstar_engine.quoting import quoted
from hopstar_engine.record.model import RecordError
from hopstar_engine.record.tokens import WrittenMove
from hopstar_engine.state import State

_ANNOTATION = "!?+#.…±∓"
_LONG_ALGEBRAIC = re.compile("[a-z]?([a-h][1-8])[-x×:]?([a-h][1-8])[=/]?([a-z]?)")
_BETWEEN_LEVELS = re.compile("[a-z]?([1-3][a-l][1-8])[-x×:]?([1-3][a-l][1-8])")


def play(state: State, move: WrittenMove, number: int) -> tuple[str, State]:
    """The move as the game spells it and the state after it, or `RecordError`."""
    refusals = []
    spellings = _spellings(move.text)
    for spelling in spellings:
        try:
            return spelling, state.play(spelling)
        except IllegalMove as error:
            refusals.append(error)
    for spelling in state.legal_moves():
        if spelling.lower() in spellings:
            return spelling, state.play(spelling)
    refusal = min(refusals, key=lambda error: error.reason == "malformed")
    raise RecordError(
        f"Move {number}, {quoted(move.text)}, cannot be played. {refusal}",
        refusal.reason,
        move.line,
        move.text,
        state.game,
    )


def can_play(state: State, written: str) -> bool:
    for spelling in _spellings(written):
        with suppress(IllegalMove):
            state.play(spelling)
            return True
    return False


def _spellings(written: str) -> list[str]:
    """What may be meant, the most literal first."""
    bare = written.rstrip(_ANNOTATION) or written
    spellings = [bare, lower := bare.lower()]
    if found := _LONG_ALGEBRAIC.fullmatch(lower):
        spellings.append("".join(found.groups()))
    elif found := _BETWEEN_LEVELS.fullmatch(lower):
        spellings.append("-".join(found.groups()))
    return list(dict.fromkeys(spellings))
