"""A record's result, checked against the position that its moves lead to."""

from collections.abc import Mapping

from hopstar_engine import duel
from hopstar_engine.quoting import quoted
from hopstar_engine.record.model import RecordError
from hopstar_engine.record.tokens import SCORE, Tag
from hopstar_engine.state import State

_BY_THE_RULES = frozenset(
    {"finished", "stalled", "last_coin", "checkmate", "stalemate"}
    | {"repetition", "fifty_moves", "bare_kings"}
)
_BY_THE_TABLE = frozenset(
    {"resigned", "timeout", "agreed", "settled", "forfeit", "adjudicated", "closed"}
)
_SCORES = {"1-0": duel.won_by(0), "0-1": duel.won_by(1), "1/2-1/2": duel.DRAW, "½-½": duel.DRAW}


def read_reason(tags: Mapping[str, Tag], last: State) -> str | None:
    """Why the game ended. A word that we don't know passes, as a later version may add some."""
    if "reason" not in tags:
        return None
    reason = tags["reason"].words
    # A first position that has ended already is "settled", and does not say how it ended.
    if last.reason in (reason, "settled"):
        return reason
    if last.reason is None:
        # A table also stops when a seat finishes and the rest, but for one, have resigned.
        if reason not in _BY_THE_RULES or (reason == "finished" and any(last.finished)):
            return reason
        truth = "the game goes on after the last move. Some moves may be missing"
    elif reason in _BY_THE_RULES | _BY_THE_TABLE:
        truth = f"the moves end the game with {last.reason!r}"
    else:
        return reason
    raise RecordError(f"The Reason is {reason!r}, but {truth}.", "bad_result", tags["reason"].line)


def read_places(tags: Mapping[str, Tag], last: State, reason: str | None) -> tuple[int, ...] | None:
    """The places, from their tag or from a score in the manner of chess. All must agree."""
    seats = int(last.options["players"])
    claims = [(tags["places"], _listed(tags["places"], seats))] if "places" in tags else []
    for name in ("result", SCORE):
        if seats == 2 and name in tags and tags[name].words in _SCORES:
            claims.append((tags[name], _SCORES[tags[name].words]))
    by_rules = last.settle().places if reason == "finished" else last.places
    for tag, places in claims:
        if by_rules and not _may_follow(places, by_rules):
            message = f"The moves end the game with the places {by_rules}, not {places}."
        elif places != claims[0][1]:
            message = f"The result {tag.words} contradicts {quoted(claims[0][0].value)}."
        else:
            continue
        raise RecordError(message, "bad_result", tag.line)
    return claims[0][1] if claims else None


def _listed(tag: Tag, seats: int) -> tuple[int, ...]:
    words = tag.value.replace(",", " ").split()
    if len(words) != seats or not set(words) <= {str(place + 1) for place in range(seats)}:
        raise RecordError(
            f"Places must give each seat a place from 1 to {seats}, not {quoted(tag.value)}.",
            "bad_result",
            tag.line,
        )
    return tuple(map(int, words))


def _may_follow(places: tuple[int, ...], by_rules: tuple[int, ...]) -> bool:
    """Whether a table can give these places when the board gives `by_rules`.

    A record does not say who resigned. Any seats but two may have: they took the last places, one
    each, and the others are in the board's order.
    """
    staying = sorted(range(len(places)), key=places.__getitem__)
    while any(
        places[seat] != 1 + sum(by_rules[other] < by_rules[seat] for other in staying)
        for seat in staying
    ):
        if len(staying) <= 2 or places[staying[-1]] != len(staying):
            return False
        staying.pop()
    return True
