"""The players' clocks. Only people are timed."""

from collections.abc import Mapping

from hopstar_protocol.values import Clocks, Seat
from hopstar_server.room import events
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room

LAG_MS = 300
"""Not charged on any turn: the time that a move spends on the way."""

RETURN_MS = 10_000
"""How long a clock paused by a drain waits for its player to connect again."""

# Other nodes learn of the pause before they learn that the drain has sent its player away.
_NEWS_MS = 1500
# A takeback never cuts a clock to less than this.
_SPARE_MS = 10_000


def start(room: Room, seats: tuple[Seat, ...], turn: int, now: int) -> Clocks | None:
    control = room.settings.clock
    if control is None:
        return None
    allowed = control.per_move_ms or control.total_ms or 0
    held = any(seat.late for seat in seats)
    return Clocks((allowed,) * len(seats), None if held else _since(room, seats, turn, now))


def stop(room: Room, now: int) -> Clocks | None:
    """The clocks with the running one charged up to now."""
    clocks, turn = room.clocks, room.turn
    if clocks is None or clocks.since is None or turn is None:
        return clocks
    spent = max(0, now - clocks.since - LAG_MS)
    return Clocks(_with(clocks, turn, clocks.left_ms[turn] - spent), None)


def after_move(room: Room, mover: int, to: int | None, now: int) -> Clocks | None:
    """The clocks once `mover` has moved and the turn has gone to the seat `to`."""
    control, stopped = room.settings.clock, stop(room, now)
    if control is None or stopped is None:
        return None
    earns = room.seats[mover].kind == "person" and not (room.owed and room.owed[mover])
    left = control.per_move_ms or stopped.left_ms[mover] + earns * control.increment_ms
    return Clocks(_with(stopped, mover, left), _since(room, room.seats, to, now))


def after_takeback(
    room: Room, undone: Mapping[int, int], to: int | None, now: int
) -> tuple[Clocks | None, tuple[int, ...]]:
    """The clocks once each seat's `undone` moves are taken back, and the increments still owed.

    Those moves' increments are returned. A seat that cannot spare them keeps its time, and as many
    of its next moves earn none. So a takeback neither makes a flag fall nor earns time.
    """
    control, stopped = room.settings.clock, stop(room, now)
    if control is None or stopped is None:
        return None, ()
    left, owed = [], []
    for number, time in enumerate(stopped.left_ms):
        count = undone.get(number, 0) + (room.owed[number] if room.owed else 0)
        due = count * control.increment_ms if room.seats[number].kind == "person" else 0
        keeps = due > 0 and time - due < _SPARE_MS
        left.append(control.per_move_ms or (time if keeps else time - due))
        owed.append(count if keeps else 0)
    return Clocks(tuple(left), _since(room, room.seats, to, now)), tuple(owed) if any(owed) else ()


def reseat(room: Room, seats: tuple[Seat, ...], now: int) -> list[events.Event]:
    """Start or stop the clock when the seat to move passes between a person and a CPU."""
    stopped, turn = stop(room, now), room.turn
    if stopped is None or turn is None or seats[turn].kind == room.seats[turn].kind:
        return []
    return [events.Timed(Clocks(stopped.left_ms, _since(room, seats, turn, now)))]


def runs_out_at(room: Room) -> int | None:
    clocks, turn = room.clocks, room.turn
    if clocks is None or clocks.since is None or turn is None:
        return None
    return clocks.since + clocks.left_ms[turn] + LAG_MS


def flag_falls(room: Room) -> bool:
    """Whether running out of time loses. Otherwise a CPU makes the move."""
    control, is_strict = room.settings.clock, room.is_slow or room.settings.rated
    return control is not None and (control.total_ms is not None or is_strict)


def pause(room: Room, now: int) -> list[events.Event]:
    stopped = stop(room, now)
    return [events.Timed(stopped)] if stopped and stopped != room.clocks else []


def resumes_at(room: Room, env: Environment) -> int | None:
    """When a paused clock runs again: as its player returns, or when they have had time to."""
    clocks, turn = room.clocks, room.turn
    if clocks is None or clocks.since is not None or turn is None or room.held:
        return None
    seat = room.seats[turn]
    if seat.kind != "person" or seat.player is None:
        return None
    away_since = env.away.get(seat.player)
    if away_since is None:
        return room.timed_at + _NEWS_MS
    return max(away_since, room.timed_at) + RETURN_MS


def resume(room: Room, now: int) -> list[events.Event]:
    return [events.Timed(Clocks(room.clocks.left_ms, now))] if room.clocks else []


def refund_outages(room: Room, env: Environment) -> list[events.Event]:
    """Give back the time for which the store was down, unless the clock had already run out.

    The clock starts again from the outage's end, so no node refunds the same one twice.
    """
    clocks, turn, deadline = room.clocks, room.turn, runs_out_at(room)
    if clocks is None or clocks.since is None or turn is None or deadline is None:
        return []
    for began, ended in env.outages:
        if began < deadline and ended > clocks.since:
            left = clocks.left_ms[turn] - max(0, began - clocks.since)
            return [events.Timed(Clocks(_with(clocks, turn, left), ended))]
    return []


def _since(room: Room, seats: tuple[Seat, ...], turn: int | None, now: int) -> int | None:
    runs = turn is not None and seats[turn].kind == "person" and not room.held
    return now if runs and not room.settings.paused else None


def _with(clocks: Clocks, seat: int, left: int) -> tuple[int, ...]:
    return (*clocks.left_ms[:seat], max(0, left), *clocks.left_ms[seat + 1 :])
