"""What an organiser does to a game, and how a tournament's table never holds up its round."""

from collections.abc import Sequence

from msgspec.structs import replace

from hopstar_server.rights import refusal
from hopstar_server.room import clocks, events, places, play, rated, seating
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room, apply_all

GONE_MS = 120_000
"""How long a player may be away from a tournament's game."""

IDLE_TURNS = 3
"""How many turns in a row a CPU may make for a player, before running out of time forfeits."""


def adjudicate(room: Room, person: Person, env: Environment) -> list[events.Event]:
    if not room.is_organiser(person):
        raise refusal("not_organiser")
    if rated.is_at_stake(room, person.player):
        room.require_unrated()
    return stop(room, "adjudicated", env)


def stop(room: Room, reason: str, env: Environment) -> list[events.Event]:
    """End the game as it stands. One that has not begun is drawn among those who came."""
    if room.ended:
        return []
    begun = _begin_without_the_rest(room, env) if room.status == "waiting" else []
    room = apply_all(room, begun, env.now)
    if room.ended:
        return begun
    state = room.game().settle()
    by_rules = state.finished if room.moves.ply else (1,) * len(room.seats)
    result = tuple(place for place in places.so_far(by_rules, room.resigned) if place)
    return [
        *begun,
        events.Ended(result, reason, state.position, env.now, clocks.stop(room, env.now)),
    ]


def set_paused(room: Room, paused: bool, now: int) -> list[events.Event]:
    """The clock runs again as it does after any pause."""
    if room.ended or room.settings.paused == paused:
        return []
    stopped = clocks.pause(room, now) if paused else []
    return [events.Configured(replace(room.settings, paused=paused)), *stopped]


def begin_without_no_shows(room: Room, env: Environment) -> list[events.Event]:
    missing = [number for number, seat in enumerate(room.seats) if seat.kind == "open"]
    seated = {number: replace(room.seats[number], kind="person") for number in missing}
    begun = seating.change(room, seated, "assigned", env)
    return [*begun, *forfeit(apply_all(room, begun, env.now), missing, env)]


def forfeit(room: Room, seats: Sequence[int], env: Environment) -> list[events.Event]:
    """Take these seats out together. If that is all of them, none has beaten another."""
    first, *rest = seats
    *decided, last = play.retire(room, first, "forfeit", env.now, env)
    if not isinstance(last, events.Ended):
        room = apply_all(room, [*decided, last], env.now)
        return [*decided, last, *(forfeit(room, rest, env) if rest else ())]
    out = list(apply_all(room, decided, env.now).seats)
    for number in rest:
        out[number] = replace(out[number], forfeited=True)
        decided.append(events.Seated(tuple(out), room.host, "forfeit", number))
    if all(seat.forfeited for seat in out):
        last = replace(last, places=(1,) * len(room.seats))
    return [*decided, last]


def leavers(room: Room, env: Environment) -> dict[int, int]:
    """When each seat whose player is away will be forfeited."""
    return {
        number: max(env.away[seat.player], room.resumed_at) + GONE_MS
        for number, seat in enumerate(room.seats)
        if seat.kind == "person" and seat.player and seat.player in env.away
        if room.last.finished[number] is None
    }


def _begin_without_the_rest(room: Room, env: Environment) -> list[events.Event]:
    if room.settings.tournament:
        return begin_without_no_shows(room, env)
    return seating.fill(room, None, env)
