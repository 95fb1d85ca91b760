"""Who may be coached, and what a review picks out."""

from collections.abc import Sequence

from hopstar_engine import IllegalMove, State
from hopstar_engine.coach import Assessment, can_review
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Lesson, SeatReview
from hopstar_server.room.state import Room

_LESSONS = 3
_WORTH_TELLING = 0.25


def position_to_hint(room: Room, player: str) -> State:
    room.require_seated(player)
    room.require_unrated()
    people = sum(seat.kind == "person" for seat in room.seats)
    if (people > 1 or room.settings.tournament) and not room.settings.hints:
        raise Refusal("not_allowed", "Hints are off at this table.", "no_hints")
    room.require_own_turn(player)
    return room.game()


def require_reviewable(room: Room) -> None:
    if not can_review(room.opened.game):
        raise Refusal("not_allowed", "This game has no review.", "no_review")
    room.require_ended()


def replay(state: State, move: str) -> State:
    try:
        return state.play(move)
    except IllegalMove:
        raise Refusal("not_allowed", "It was played under other rules.", "no_review") from None


def review_seat(seat: int, states: Sequence[State], judged: Sequence[Assessment]) -> SeatReview:
    plies = [ply for ply in range(len(judged)) if states[ply].turn == seat]
    chains = [ply for ply in plies if len(states[ply + 1].path) > 2]
    lessons = [
        Lesson(ply, round(judged[ply].cost, 2), better, states[ply].play(better).path)
        for ply in sorted(plies, key=lambda ply: -judged[ply].cost)[:_LESSONS]
        if (better := judged[ply].better) and judged[ply].cost >= _WORTH_TELLING
    ]
    longest = max(chains, key=lambda ply: len(states[ply + 1].path), default=None)
    return SeatReview(longest, tuple(lessons))
