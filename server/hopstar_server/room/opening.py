"""The first events of a room: made to order, by quick match, or as a rematch."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from hopstar_engine import State
from hopstar_engine.games import find_game
from hopstar_protocol import requests
from hopstar_protocol.codes import fold_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Color, Options, Seat, Settings, TimeControl
from hopstar_server.rights import refusal
from hopstar_server.room import (
    admission,
    chat,
    engine,
    erasing,
    events,
    moderation,
    names,
    rated,
    seating,
)
from hopstar_server.room.environment import Person
from hopstar_server.room.state import NO_HOST, Room, apply, begin
from hopstar_server.screening import DEFAULT, Screen

CPU_PACE_MS = 900
MATCH_WAIT_MS = 15_000
_KEPT = "player:"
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


def first_state(request: requests.Create) -> State:
    """The state before any of the request's `moves`."""
    count = len(request.seats)
    options = {"players": count, **(request.options or {})}
    if options["players"] != count:
        raise Refusal("bad_request", f"`options.players` must agree with the {count} `seats`.")
    state = engine.set_up(request.game, options, request.position)
    if state.turn is None:
        raise Refusal("bad_request", "`position` is that of a game that has ended.")
    return state


def even_start(game: str, options: Options | None) -> State:
    """The first state where nobody chooses their seat, so that a handicap would fall on anybody."""
    state = engine.set_up(game, options)
    if "handicap" in state.options:
        raise Refusal("bad_request", "`options.handicap` is only for a table made by `create`.")
    return state


def challenged(request: requests.Create) -> list[str]:
    """The players for whom the request keeps a seat."""
    return [seat.removeprefix(_KEPT) for seat in request.seats if seat.startswith(_KEPT)]


def create(
    person: Person,
    request: requests.Create,
    now: int,
    luck: int,
    past: Sequence[events.Moved] = (),
    invited: Mapping[str, str | None] | None = None,
    screen: Screen = DEFAULT,
    has_stranger: bool = False,
) -> list[events.Event]:
    """`luck` is a random number, for `random_first`. `past` has the events of its `moves`.

    `invited` has the names of the challenged players, and `has_stranger` says if any is one.
    """
    state, count, colors = first_state(request), len(request.seats), _colors(request)
    settings = replace(_settings(person, request), screened=has_stranger)
    person = person._replace(name=names.of(person, settings, screen))
    seats = tuple(
        _seat(person, request.game, wanted, color, invited or {})
        for wanted, color in zip(request.seats, colors, strict=True)
    )
    if request.random_first:
        state, seats = _rotate_first_player(state, seats, luck % count)
    opened = _opened(state, seats, person.player, settings, has_past=bool(past))
    room = begin(opened, now)
    if past:
        # Who is to move, and who has finished, follow from the last move alone.
        room = apply(room, past[-1], now)
        _require_joinable(room)
    return [opened, *past, *seating.start_if_full(room, seats, now)]


def club_of(person: Person, request: requests.Create) -> str | None:
    """Every table that a sheltered child opens is their club's."""
    if request.club is None:
        return person.rights.card if person.rights.sheltered else None
    club = fold_code(request.club)
    if not person.rights.membership(club):
        raise refusal("members_only")
    return club


def _settings(person: Person, request: requests.Create) -> Settings:
    club = club_of(person, request)
    moderation.require_private_if_club(request.public, club)
    settings = Settings(
        public=request.public,
        chat=request.chat or ("phrases" if request.public else "text"),
        cover_after_ms=None if request.pace == "slow" else request.cover_after_ms,
        clock=request.clock,
        cpu_pace_ms=CPU_PACE_MS if request.cpu_pace_ms is None else request.cpu_pace_ms,
        hints=request.hints,
        pace=request.pace,
        cover_turns=None if request.pace == "slow" else request.cover_turns,
        club=club,
        rated=request.rated,
    )
    return replace(settings, chat=chat.mode(settings, person))


def for_tournament(
    state: State,
    players: Sequence[Person | None],
    cpu_level: str,
    settings: Settings,
    starts_at: int,
) -> list[events.Event]:
    """A seat is kept for each player until `starts_at`. None stands for a CPU."""
    seats = tuple(
        Seat("open", color, one.player, one.name) if one else Seat("cpu", color, level=cpu_level)
        for one, color in zip(players, _COLORS, strict=False)
    )
    return [_opened(state, seats, NO_HOST, settings, starts_at)]


def for_match(
    person: Person, state: State, now: int, is_rated: bool = False, near: str | None = None
) -> list[events.Event]:
    """An empty table, which its maker then joins like anybody else."""
    seats = tuple(Seat("open", color) for color in _COLORS[: int(state.options["players"])])
    settings = replace(_AMONG_STRANGERS, rated=is_rated)
    return [replace(_opened(state, seats, person.player, settings, now + MATCH_WAIT_MS), near=near)]


def for_rematch(room: Room, person: Person, previous: str | None = None) -> list[events.Event]:
    """The same table and host, with each person's seat kept for them. `previous` is its code."""
    room.require_seated(person.player)
    room.require_ended()
    room.require_friendly()
    room.require_not_closed()
    admission.require_welcome(room, person)
    admission.require_no_block(room, person)
    seats = tuple(
        _kept(room, seat) if seat.player else replace(seat, offered=False) for seat in room.seats
    )
    state, seats = _rotate_first_player(room.start(), seats, 1)
    host = person.player if erasing.is_blank(room.host) else room.host
    settings = _online(room.settings, person) if room.settings.offline else room.settings
    opened = _opened(state, seats, host, settings)
    opened = replace(opened, barred=room.barred, guests=room.guests)
    return [replace(opened, removed=tuple(sorted(room.removed)), previous=previous)]


def _online(settings: Settings, person: Person) -> Settings:
    """The rematch of an uploaded game is an ordinary table."""
    wanted = requests.Create(id="", game="", seats=(), clock=settings.clock)
    return _settings(person, wanted)


def _seat(
    person: Person, game: str, wanted: str, color: str, names: Mapping[str, str | None]
) -> Seat:
    if wanted == "me":
        return seating.seat_of(person, color)
    if wanted.startswith(_KEPT):
        player = wanted.removeprefix(_KEPT)
        return Seat("open", color, player, names.get(player))
    return seating.vacant_seat(game, wanted, color, "seats")


def _kept(room: Room, seat: Seat) -> Seat:
    """Nobody would ever come for an erased or removed player's seat, so that is open to all."""
    if erasing.is_blank(seat.player or "") or seat.player in room.barred:
        return Seat("open", seat.color)
    return Seat("open", seat.color, seat.player, seat.name)


def _colors(request: requests.Create) -> Sequence[str]:
    colors, count = request.colors, len(request.seats)
    # A program may pass on the `colors` of an export, which are the game's own sides if it has any.
    is_own_sides = colors and colors == find_game(request.game).sides
    if colors is None or (is_own_sides and set(colors).isdisjoint(_COLORS)):
        return _COLORS[:count]
    if not len(colors) == len(set(colors).intersection(_COLORS)) == count:
        known = ", ".join(_COLORS)
        raise Refusal("bad_request", f"`colors` needs a different one of {known} for each seat.")
    return colors


def _require_joinable(room: Room) -> None:
    for number, seat in enumerate(room.seats):
        if seat.kind == "open" and room.last.finished[number]:
            message = f"Seat {number} has finished in `moves`, so it cannot be open."
            raise Refusal("not_allowed", message, "seat_is_out")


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
    has_past: bool = False,
) -> events.Opened:
    first, settings = engine.to_frame(state), rated.decide(settings, state, seats, has_past)
    return events.Opened(state.game, dict(state.options), seats, host, settings, first, starts_at)
