"""A room's deadlines. They are derived from its state, so any node can act on them."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from hopstar_server.room import clocks, events, gathering, organising, play, rated, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.moves import MoveList
from hopstar_server.room.state import Room

HOST_AWAY_MS = 60_000
# A tournament's table that has been still for this long is looked at, in case everybody has gone.
_STILL_MS = 60_000


class Deadline(NamedTuple):
    at: int
    events: Callable[[], list[events.Event]]


class CpuTurn(NamedTuple):
    """A CPU may think from `think_at`, and move from `move_at`."""

    level: str
    think_at: int
    move_at: int
    covered: bool


def waits_for_a_person(room: Room, away: Mapping[str, int]) -> bool:
    """A quick check for the usual case: a person's turn, no clock, and so no deadline."""
    turn = room.last.turn
    return (
        room.status == "playing"
        and not (away or room.clocks or room.held or room.settings.rated)
        and turn is not None
        and not room.seats[turn].level
    )


def next_deadline(room: Room, env: Environment) -> Deadline | None:
    return min(_deadlines(room, env), key=lambda deadline: deadline.at, default=None)


def overdue(room: Room, env: Environment) -> list[events.Event]:
    """The events of the earliest deadline that has passed. They come before any request."""
    if waits_for_a_person(room, env.away):
        return []
    deadline = next_deadline(room, env)
    return deadline.events() if deadline and deadline.at <= env.now else []


def cpu_turn(room: Room, env: Environment) -> CpuTurn | None:
    if room.turn is None or room.settings.paused or _is_deserted(room, env):
        return None
    seat = room.seats[room.turn]
    paced = room.turn_since + room.settings.cpu_pace_ms
    if seat.level:
        return CpuTurn(seat.level, room.turn_since, paced, covered=False)
    if _is_awaited(room, room.turn, env):
        return None
    times = [
        covered_from(room, room.turn, env),
        None if clocks.flag_falls(room) else clocks.runs_out_at(room),
    ]
    at = min((time for time in times if time is not None), default=None)
    if at is None:
        return None
    return CpuTurn(seating.STAND_IN_LEVEL, at, max(at, paced), covered=True)


def cpu_move(room: Room, chosen_for: MoveList, move: str, env: Environment) -> list[events.Event]:
    """Play what a CPU chose, unless the game has moved on or the player has come back."""
    turn = cpu_turn(room, env)
    if room.moves is not chosen_for or turn is None or turn.move_at > env.now:
        return []
    return play.make(room, move, env.now, turn.covered)


def covered_from(room: Room, number: int, env: Environment) -> int | None:
    """When a CPU starts to move for an absent player, given that another person is waiting."""
    seat, delay = room.seats[number], room.settings.cover_after_ms
    away_since = env.away.get(seat.player or "")
    if delay is None or away_since is None or seat.kind != "person":
        return None
    if room.status != "playing" or room.held or room.settings.paused or room.last.finished[number]:
        return None
    if _is_awaited(room, number, env):
        return None
    waiting = any(
        other.kind == "person" and not other.bot and other.player not in env.away
        for other in room.seats
    )
    return max(away_since, room.resumed_at) + delay if waiting else None


def cover_times(room: Room, env: Environment) -> list[int]:
    times = (covered_from(room, seat, env) for seat in range(len(room.seats)))
    return [time for time in times if time is not None]


def unwatched_deadline(room: Room) -> int | None:
    """When the game must go on though nobody is watching.

    That is at a flag, and in a slow or a rated game at a CPU's turn too.
    """
    if room.settings.paused:
        return None
    if room.settings.tournament and room.turn is not None:
        return max(room.turn_since, room.resumed_at) + _STILL_MS
    if room.settings.tournament:
        return room.starts_at
    if room.turn is None:
        return None
    if room.seats[room.turn].level:
        goes_on = room.is_slow or room.settings.rated
        is_played = goes_on and any(seat.kind == "person" for seat in room.seats)
        return room.turn_since if is_played else None
    nobody = Environment(0, {seat.player: 0 for seat in room.seats if seat.player})
    due = list(_rated_deadlines(room, nobody))
    # A live game that a restart has paused waits until somebody comes back to it.
    if clocks.flag_falls(room) and (clocks.runs_out_at(room) is not None or room.is_slow):
        due += _clock_deadlines(room, nobody)
    return min((deadline.at for deadline in due), default=None)


def _is_awaited(room: Room, number: int, env: Environment) -> bool:
    """Whether an absent player has had all the covered turns that the table allows."""
    most = room.settings.cover_turns
    if most is None or not gathering.is_away(room.seats[number], env.away):
        return False
    return _was_covered(room, number, most)


def _was_covered(room: Room, number: int, turns: int) -> bool:
    theirs = (moves for moves in room.moves.backwards() if moves.seat == number)
    return sum(moves.covered for moves in islice(theirs, turns)) == turns


def _is_deserted(room: Room, env: Environment) -> bool:
    """CPUs do not play on at a tournament's table with nobody there: it is soon forfeited."""
    return room.settings.tournament is not None and all(
        seat.player in env.away for seat in room.seats if seat.kind == "person"
    )


def _deadlines(room: Room, env: Environment) -> Iterator[Deadline]:
    if room.status == "ended" or room.settings.paused:
        return
    if room.held:
        yield from _hold_deadlines(room, env)
    if room.clocks:
        yield from _clock_deadlines(room, env)
    yield from _rated_deadlines(room, env)
    if room.settings.tournament:
        yield from _tournament_deadlines(room, env)
    elif room.starts_at and any(seat.player for seat in room.seats):
        yield Deadline(room.starts_at, lambda: seating.fill_match(room, env))
    # A club's organisers can always step in, so its tables never pass to whoever is there.
    if room.host in env.away and not (room.is_slow or room.settings.club):
        host = seating.next_host(room, room.host, env.away)
        if host not in env.away:
            seated = events.Seated(room.seats, host, "host")
            yield Deadline(env.away[room.host] + HOST_AWAY_MS, lambda: [seated])


def _rated_deadlines(room: Room, env: Environment) -> Iterator[Deadline]:
    turn, at = room.turn, rated.given_up_at(room, env)
    if turn is not None and at is not None:
        yield Deadline(at, lambda: play.retire(room, turn, "timeout", at, env))


def _tournament_deadlines(room: Room, env: Environment) -> Iterator[Deadline]:
    turn = room.turn
    if room.starts_at:
        yield Deadline(room.starts_at, lambda: organising.begin_without_no_shows(room, env))
    if turn is None:
        return
    if env.is_watched and (leavers := organising.leavers(room, env)):
        first = min(leavers.values())
        gone = [number for number, at in leavers.items() if at == first]
        yield Deadline(first, lambda: organising.forfeit(room, gone, env))
    out_at = clocks.runs_out_at(room)
    if out_at and _was_covered(room, turn, organising.IDLE_TURNS):
        yield Deadline(out_at, lambda: organising.forfeit(room, [turn], env))


def _hold_deadlines(room: Room, env: Environment) -> Iterator[Deadline]:
    if gathering.is_complete(room, env.away):
        yield Deadline(0, lambda: gathering.release(room))
    elif room.settings.matched:
        # Strangers do not wait for each other.
        people = {seat.player for seat in room.seats if seat.kind == "person" and seat.player}
        if not people <= env.away.keys():
            since = min(env.away[player] for player in people if player in env.away)
            yield Deadline(since + seating.GONE_MS, lambda: seating.fill_match(room, env))


def _clock_deadlines(room: Room, env: Environment) -> Iterator[Deadline]:
    turn, out_at = room.turn, clocks.runs_out_at(room)
    if refund := clocks.refund_outages(room, env):
        yield Deadline(0, lambda: refund)
    elif turn is not None and _is_awaited(room, turn, env):
        if out_at is not None:
            yield Deadline(0, lambda: clocks.pause(room, env.now))
    elif (resumes_at := clocks.resumes_at(room, env)) is not None:
        yield Deadline(resumes_at, lambda: clocks.resume(room, env.now))
    elif out_at is not None and turn is not None and clocks.flag_falls(room):
        yield Deadline(out_at, lambda: play.retire(room, turn, "timeout", out_at, env))
