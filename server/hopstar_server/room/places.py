"""Places at a table where some may have resigned, and when such a table's game is over."""

from collections.abc import Sequence

from hopstar_engine import State
from hopstar_protocol.values import Seat


def so_far(by_rules: tuple[int | None, ...], resigned: Sequence[int]) -> tuple[int | None, ...]:
    """Each resigner has the last place that was free, whatever the CPU then did for them."""
    if not resigned:
        return by_rules
    earned = [place for seat, place in enumerate(by_rules) if place and seat not in resigned]
    return tuple(
        len(by_rules) - resigned.index(seat)
        if seat in resigned
        else place and 1 + sum(other < place for other in earned)
        for seat, place in enumerate(by_rules)
    )


def final(ended: State, resigned: Sequence[int]) -> tuple[int, ...]:
    return tuple(place for place in so_far(ended.finished, resigned) if place)


def reason_to_stop(seats: Sequence[Seat], finished: Sequence[int | None]) -> str | None:
    """Why a game that the rules would let go on is over at this table, if it is."""
    if not any(finished):
        return None
    playing = [seat for seat, place in zip(seats, finished, strict=True) if place is None]
    if len(playing) <= 1:
        return "finished"
    had_people = any(seat.player for seat in seats)
    return "settled" if had_people and all(seat.kind == "cpu" for seat in playing) else None
