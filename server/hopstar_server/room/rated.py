"""Rated tables: which may be one, what they forbid, and how one ends when a player has gone.

It is decided as the table is opened and never changes, or a loser would only have to ask for a
hint. No CPU ever moves for a person there.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from hopstar_engine import State
from hopstar_protocol.values import Seat, Settings
from hopstar_server.room import clocks, engine
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room

GONE_MS = 120_000
"""How long another person has to wait for somebody who is away on their own turn."""

STALLED_MS = 300_000
"""After a turn that took longer, with no clock, nobody has to stay at the table."""

_DAY_MS = 86_400_000
IDLE_MS = {"live": _DAY_MS, "slow": 14 * _DAY_MS}
"""How long a turn may last when no clock is running."""

# By an organiser or the operator, so that nobody has won.
_STOPPED = "adjudicated", "closed"


def decide(
    settings: Settings, state: State, seats: Sequence[Seat], has_past: bool = False
) -> Settings:
    """The settings of a new table that begins at `state`. Their `rated` is what was asked for."""
    if why := _why_not(settings, state, seats, has_past):
        return replace(settings, rated=False, unrated=why)
    return replace(settings, unrated=None, cover_after_ms=None, cover_turns=None)


def has_begun(room: Room) -> bool:
    """Whether every seat has had a turn. Until then a player may leave for nothing."""
    return bool(room.lineup)


def is_at_stake(room: Room, player: str) -> bool:
    """Whether the player is still playing for their rating here."""
    if not room.settings.rated or room.status != "playing":
        return False
    return any(room.last.finished[seat] is None for seat in room.seats_of(player))


def given_up_at(room: Room, env: Environment) -> int | None:
    """When the person to move loses by staying away. A tournament has its own rule for that."""
    if not room.settings.rated or room.settings.tournament or room.turn is None:
        return None
    seat, times = room.seats[room.turn], []
    if seat.kind != "person" or seat.player is None:
        return None
    if clocks.runs_out_at(room) is None:
        times.append(room.turn_since + IDLE_MS["slow" if room.is_slow else "live"])
    is_awaited = any(one.kind == "person" and one.player not in env.away for one in room.seats)
    # Or a loser would sit still until the winner went away, and then move.
    has_stalled = room.clocks is None and room.longest_turn_ms > STALLED_MS
    if seat.player in env.away and is_awaited and not (room.is_slow or room.held or has_stalled):
        times.append(max(env.away[seat.player], room.turn_since) + GONE_MS)
    return min(times, default=None)


def counted_places(room: Room) -> dict[int, int]:
    """The place of each seat of the `lineup` that counts, if the game has ended and does."""
    ended = room.ended
    if ended is None or ended.reason in _STOPPED or len(room.forfeited) == len(room.seats):
        return {}
    places = {}
    for number, seat in enumerate(room.lineup):
        was_replaced = seat.player and not room.seats[number].player
        if not seat.resigned:
            places[number] = len(room.seats) + 1 if was_replaced else ended.places[number]
    return places if len(places) > 1 else {}


def _why_not(settings: Settings, state: State, seats: Sequence[Seat], has_past: bool) -> str | None:
    people = [seat.player for seat in seats if seat.player]
    reasons = {
        "position": has_past
        or state.position != engine.set_up(state.game, dict(state.options)).position,
        "handicap": "handicap" in state.options,
        "offline": settings.offline,
        "solo": len(seats) == 1,
        "shared": len(set(people)) < len(people),
        "no_people": all(seat.kind == "cpu" for seat in seats),
        "hints": settings.hints,
        "casual": not settings.rated,
    }
    return next((word for word, applies in reasons.items() if applies), None)
