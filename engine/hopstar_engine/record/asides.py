"""Making sure that passing over a comment or a remark does not drop moves of the game."""

import re

from hopstar_engine.quoting import quoted
from hopstar_engine.record.model import RecordError
from hopstar_engine.record.spelling import can_play
from hopstar_engine.record.tokens import MOVE_LIKE, MOVE_NUMBER, Aside, WrittenMove, order_of
from hopstar_engine.state import State

_WORD = re.compile(
    rf"(?:{MOVE_NUMBER}\s*+)?(?P<move>{MOVE_LIKE}[-~@=a-z0-9]*+)|[a-z0-9]++|[^\W_a-z0-9]++",
    re.IGNORECASE,
)
_ADVICE = {
    "greeting": "is above the tags. Put the moves below them.",
    "comment": "is in a comment, which runs from ; or # to the end of the line. "
    "If it was played, remove that sign; if not, put the comment in {braces}.",
    "variation": "is in brackets. If it was played, remove them; if not, use {braces}.",
}
_USUAL_ADVICE = (
    "is in a remark. If it was played, give it a number and a line of its own among the moves; "
    "if not, put the remark in {braces}."
)


def check_aside(
    aside: Aside, state: State, before: WrittenMove | None, after: WrittenMove | None
) -> None:
    """Refuse an aside that may hold the next move. It stands between `before` and `after`."""
    words = list(_WORD.finditer(aside.text))
    suspect = _numbered_as_next(aside, words, before, after) or _playable(aside, words, state)
    if suspect and not _is_replaced(suspect, after):
        raise RecordError(
            f"{quoted(suspect[0])} looks like a move of the game, but "
            + _ADVICE.get(aside.kind, _USUAL_ADVICE),
            "ambiguous",
            aside.line + aside.text.count("\n", 0, suspect.start()),
        )


def _order(word: re.Match[str]) -> int:
    return order_of(word["number"], word["dots"]) if word["number"] else 0


def _is_replaced(word: re.Match[str], after: WrittenMove | None) -> bool:
    """Whether the game goes on with its own move of this number, or an earlier one."""
    return after is not None and after.order <= _order(word)


def _numbered_as_next(
    aside: Aside, words: list[re.Match[str]], before: WrittenMove | None, after: WrittenMove | None
) -> re.Match[str] | None:
    if aside.kind == "postscript":
        return None
    numbered = [word for word in words if word["number"]]
    # A variation starts at a move that was played, and may well run past the game's end.
    candidates = numbered[:1] if aside.kind == "variation" else numbered
    last = before.order if before else 0
    return next((w for w in candidates if _order(w) > last and not _is_replaced(w, after)), None)


def _playable(aside: Aside, words: list[re.Match[str]], state: State) -> re.Match[str] | None:
    """A move that could be the next, where this kind of aside does not excuse it."""
    moves = [word for word in words if word["move"]]
    if aside.kind == "remark":
        # More moves than words are a line of the game that starts with a slip of the pen.
        if 2 * len(moves) > len(words) > 2:
            return moves[0]
    elif aside.kind == "variation":
        return None
    elif len(moves) < len(words):
        moves = [word for word in words[:1] if word["move"] and aside.kind == "comment"]
    return next((word for word in moves if can_play(state, word["move"])), None)
