"""Who may be coached, and what a review picks out."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import NamedTuple

from hopstar_engine import IllegalMove, State, new_game
from hopstar_engine.coach import Assessment, can_review
from hopstar_engine.record import Record
from hopstar_protocol.errors import Refusal
from hopstar_protocol.limits import REVIEWED_RECORD_MOVES
from hopstar_protocol.values import Frame, Lesson, SeatReview
from hopstar_server.room.events import Configured, Event, Hinted
from hopstar_server.room.state import Room

CLOSE_SECONDS = 0.05
"""The work behind a lesson's cost. A new try gets the same, so that the two can be compared."""
_SUSPECTS = 5
_LESSONS = 3
_WORTH_TELLING = 0.25


class PlayedGame(NamedTuple):
    """What a review is of, from a room or from a record."""

    first: State
    moves: tuple[str, ...]
    covered: frozenset[int] = frozenset()
    hints: frozenset[Hinted] = frozenset()

    @property
    def seats(self) -> int:
        return len(self.first.finished)

    def digest(self) -> str:
        """Of all that its review depends on, and so of no name."""
        hints = sorted((hint.position, hint.path) for hint in self.hints)
        start = self.first.game, dict(self.first.options), self.first.position
        return sha256(repr((start, self.moves, sorted(self.covered), hints)).encode()).hexdigest()


def position_to_hint(room: Room, player: str) -> State:
    room.require_seated(player)
    room.require_unrated()
    people = sum(seat.kind == "person" for seat in room.seats)
    if (people > 1 or room.settings.tournament) and not room.settings.hints:
        raise Refusal("not_allowed", "Hints are off at this table.", "no_hints")
    room.require_own_turn(player)
    return room.game()


def note_hint(room: Room, hint: Hinted) -> list[Event]:
    """A hint depends on the clock and the load, so the review can only know it from the log."""
    is_news = hint not in room.hints and not room.ended
    return [Configured(room.settings, hint)] if is_news and can_review(room.opened.game) else []


def require_coach(game: str) -> None:
    if not can_review(game):
        raise Refusal("not_allowed", "This game has no review.", "no_review")


def game_to_review(room: Room) -> PlayedGame:
    require_coach(room.opened.game)
    room.require_ended()
    made = room.moves.forwards()
    covered = frozenset(ply for ply, one in enumerate(made) if one.covered)
    return PlayedGame(room.start(), tuple(one.move for one in made), covered, room.hints)


def record_to_review(record: Record) -> PlayedGame:
    """It need not have ended."""
    require_coach(record.game)
    if len(record.moves) > REVIEWED_RECORD_MOVES:
        message = f"A record of more than {REVIEWED_RECORD_MOVES} moves has no review."
        raise Refusal("not_allowed", message, "too_long_to_review")
    first = new_game(record.game, record.options, record.start)
    states = list(accumulate(record.moves, replay, initial=first))
    hints = frozenset(Hinted(states[ply].position, states[ply + 1].path) for ply in record.hinted)
    return PlayedGame(first, record.moves, record.covered, hints)


def replay(state: State, move: str) -> State:
    try:
        return state.play(move)
    except IllegalMove:
        raise Refusal("not_allowed", "It was played under other rules.", "no_review") from None


def hinted_plies(hints: Collection[Hinted], steps: Sequence[State | Frame]) -> frozenset[int]:
    """The moves that did what a hint said, by whichever way. `steps` begins before the first."""
    given = {(hint.position, hint.path[0], hint.path[-1]) for hint in hints}
    return frozenset(
        ply
        for ply, (before, after) in enumerate(pairwise(steps))
        if given and (before.position, after.path[0], after.path[-1]) in given
    )


def most_suspects(game: PlayedGame) -> int:
    return min(_SUSPECTS * game.seats, len(game.moves))


def suspects(game: PlayedGame, states: Sequence[State], judged: Sequence[Assessment]) -> list[int]:
    """The plies that deserve a closer look: each seat's costliest at first sight."""
    excused = game.covered | hinted_plies(game.hints, states)
    costly = [ply for ply, verdict in enumerate(judged) if verdict.cost and ply not in excused]
    costly.sort(key=lambda ply: -judged[ply].cost)
    return [
        ply
        for seat in range(game.seats)
        for ply in [ply for ply in costly if states[ply].turn == seat][:_SUSPECTS]
    ]


def review_seat(
    seat: int, game: PlayedGame, states: Sequence[State], close: Mapping[int, Assessment]
) -> SeatReview:
    """`close` has the closer look at each of the `suspects`."""
    own = [
        ply
        for ply, state in enumerate(states[:-1])
        if state.turn == seat and ply not in game.covered
    ]
    chains = [ply for ply in own if len(states[ply + 1].path) > 2]
    longest = max(chains, key=lambda ply: len(states[ply + 1].path), default=None)
    lessons = [
        Lesson(ply, verdict.cost, better, states[ply].play(better).path, _hints(game, states[ply]))
        for ply in own
        if (verdict := close.get(ply)) and (better := verdict.better)
        if verdict.cost >= _WORTH_TELLING
    ]
    return SeatReview(longest, tuple(sorted(lessons, key=lambda one: -one.cost)[:_LESSONS]))


def _hints(game: PlayedGame, state: State) -> tuple[tuple[str, ...], ...]:
    position = state.position
    return tuple(sorted(hint.path for hint in game.hints if hint.position == position))
