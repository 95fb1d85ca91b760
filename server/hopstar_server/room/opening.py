"""The first events of a room: made to order, by quick match, or as a rematch."""

from typing import get_args

from msgspec.structs import replace

from hopstar_engine import State
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Color, Seat, Settings, TimeControl
from hopstar_server.room import engine, events, seating
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room, begin

CPU_PACE_MS = 900
MATCH_WAIT_MS = 15_000
_COLORS: tuple[Color, ...] = get_args(Color)
_AMONG_STRANGERS = Settings(
    public=False,
    chat="phrases",
    cover_after_ms=30_000,
    # Without a clock, a player who stays connected and never moves would block the game.
    clock=TimeControl(per_move_ms=120_000),
    cpu_pace_ms=CPU_PACE_MS,
    matched=True,
)


def create(person: Person, request: requests.Create, now: int, luck: int) -> list[events.Event]:
    """`luck` is a random number, for `random_first`."""
    count = len(request.seats)
    options = {"players": count, **(request.options or {})}
    if options["players"] != count:
        raise Refusal("bad_request", f"`options.players` must agree with the {count} `seats`.")
    state = engine.set_up(request.game, options, request.position)
    if state.turn is None:
        raise Refusal("bad_request", "`position` is that of a game that has ended.")
    colors = _COLORS[:count] if request.colors is None else request.colors
    if not len(colors) == len(set(colors)) == count:
        raise Refusal("bad_request", "`colors` must have a different colour for each seat.")
    seats = tuple(
        seating.seat_of(person, color)
        if wanted == "me"
        else seating.vacant_seat(request.game, wanted, color, "seats")
        for wanted, color in zip(request.seats, colors, strict=True)
    )
    if request.random_first:
        state, seats = _rotate_first_player(state, seats, luck % count)
    settings = Settings(
        public=request.public,
        chat=request.chat or ("phrases" if request.public else "text"),
        cover_after_ms=request.cover_after_ms,
        clock=request.clock,
        cpu_pace_ms=CPU_PACE_MS if request.cpu_pace_ms is None else request.cpu_pace_ms,
        hints=request.hints,
    )
    opened = _opened(state, seats, person.player, settings)
    return [opened, *seating.start_if_full(begin(opened, now), seats, now)]


def for_match(person: Person, state: State, now: int) -> list[events.Event]:
    """An empty table, which its maker then joins like anybody else."""
    seats = tuple(Seat("open", color) for color in _COLORS[: int(state.options["players"])])
    return [_opened(state, seats, person.player, _AMONG_STRANGERS, now + MATCH_WAIT_MS)]


def for_rematch(room: Room, person: Person, previous: str | None = None) -> list[events.Event]:
    """The same table and host, with each person's seat kept for them. `previous` is its code."""
    room.require_seated(person.player)
    room.require_ended()
    seats = tuple(
        Seat("open", seat.color, seat.player, seat.name)
        if seat.player
        else replace(seat, offered=False)
        for seat in room.seats
    )
    state, seats = _rotate_first_player(room.start(), seats, 1)
    opened = _opened(state, seats, room.host, room.settings)
    return [replace(opened, removed=tuple(sorted(room.removed)), previous=previous)]


def _rotate_first_player(
    state: State, seats: tuple[Seat, ...], by: int
) -> tuple[State, tuple[Seat, ...]]:
    """Let the player `by` seats further round move first."""
    options = dict(state.options)
    if "first" in options and state.position == engine.set_up(state.game, options).position:
        options["first"] = (int(options["first"]) + by) % len(seats)
        return engine.set_up(state.game, options), seats
    # The position fixes the side that starts, so the people change sides.
    return state, seats[by:] + seats[:by]


def _opened(
    state: State,
    seats: tuple[Seat, ...],
    host: str,
    settings: Settings,
    starts_at: int | None = None,
) -> events.Opened:
    first = engine.to_frame(state)
    return events.Opened(state.game, dict(state.options), seats, host, settings, first, starts_at)
