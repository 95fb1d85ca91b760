"""Who sits where: joining, leaving, moving to another device, and the host's say in it."""

import hashlib
from collections.abc import Container, Mapping

from msgspec.structs import replace

from hopstar_engine.games import find_game
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Seat
from hopstar_server.room import admission, clocks, events, gathering, names, rated
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room

STAND_IN_LEVEL = "normal"
# Time for the first at a quick match to sit down, and for the other nodes to hear of it.
_MATCH_ARRIVAL_MS = 1000
GONE_MS = 5000


def seat_of(person: Person, color: str) -> Seat:
    return Seat("person", color, person.player, person.name, bot=person.bot)


def stand_in(color: str) -> Seat:
    return Seat("cpu", color, level=STAND_IN_LEVEL)


def vacant_seat(game: str, wanted: str, color: str, field: str) -> Seat:
    """The seat that `open` or `cpu:LEVEL` means."""
    if wanted == "open":
        return Seat("open", color)
    kind, _, level = wanted.partition(":")
    if kind != "cpu":
        raise Refusal("bad_request", f"`{field}` has {wanted!r}, which is no kind of seat.")
    if level not in (cpus := find_game(game).cpus):
        known = ", ".join(cpus)
        raise Refusal("bad_request", f"`{field}` has the level {level!r}; the levels are {known}.")
    return Seat("cpu", color, level=level)


def start_if_full(room: Room, seats: tuple[Seat, ...], now: int) -> list[events.Event]:
    turn = room.last.turn
    if room.status != "waiting" or turn is None or any(seat.kind == "open" for seat in seats):
        return []
    return [events.Started(turn, room.last.position, clocks.start(room, seats, turn, now))]


def next_host(room: Room, leaving: str, away: Mapping[str, int]) -> str:
    """Another person at the table, one who is present if there is one, or else the same host."""
    others = [
        seat.player
        for seat in room.seats
        if seat.kind == "person" and seat.player and seat.player != leaving and not seat.bot
    ]
    if leaving != room.host or not others:
        return room.host
    return min(others, key=lambda player: player in away)


def join(
    room: Room, person: Person, request: requests.Join, env: Environment
) -> list[events.Event]:
    admission.require_welcome(room, person, has_key=request.key is not None)
    if request.key is not None:
        return _take_over(room, person, request.key)
    person = person._replace(name=_name_for(room, person, env))
    env = env.with_present(person.player)
    if mine := room.seats_of(person.player):
        return _rename(room, mine, person.name, env)
    taken = room.kept_for(person.player) or [_free_seat(room, request.seat)]
    if not room.settings.tournament:
        admission.require_no_block(room, person)
    seats = {seat: seat_of(person, room.seats[seat].color) for seat in taken}
    hostless = room.settings.matched and all(seat.player != room.host for seat in room.seats)
    return change(room, seats, "joined", env, person.player if hostless else None)


def _name_for(room: Room, person: Person, env: Environment) -> str | None:
    """In a tournament by link it stays as the standings have it."""
    if room.settings.tournament and not room.settings.club:
        return next((seat.name for seat in room.seats if seat.player == person.player), None)
    return names.of(person, room.settings, env.screen)


def takes_match(room: Room, player: str, env: Environment) -> bool:
    """Whether to send the player to this quick match: not if any who were waiting have gone."""
    if room.status != "waiting":
        return False
    if room.seats_of(player) or env.now < room.opened_at + _MATCH_ARRIVAL_MS:
        return True
    waiting = {seat.player for seat in room.seats if seat.player}
    return bool(waiting) and waiting.isdisjoint(env.away)


def fill_match(room: Room, env: Environment) -> list[events.Event]:
    """Give CPUs the open seats, and those of people who gave up waiting."""
    gone = {player for player, since in env.away.items() if since + GONE_MS <= env.now}
    level = (room.settings.rated and room.opened.near) or STAND_IN_LEVEL
    cpus = {
        number: Seat("cpu", seat.color, level=level)
        for number, seat in enumerate(room.seats)
        if seat.kind == "open" or gathering.is_away(seat, gone)
    }
    host = next_host(room, room.host, env.away) if room.host in gone else None
    return change(room, cpus, "assigned", env, host)


def leave(room: Room, player: str, env: Environment) -> list[events.Event]:
    mine = room.kept_for(player) or room.require_seated(player)
    room.require_waiting()
    opened = {seat: Seat("open", room.seats[seat].color) for seat in mine}
    return change(room, opened, "left", env, next_host(room, player, env.away))


def fill(room: Room, level: str | None, env: Environment) -> list[events.Event]:
    """Give every open seat to a CPU."""
    room.require_waiting()
    wanted = f"cpu:{STAND_IN_LEVEL if level is None else level}"
    cpus = {
        number: vacant_seat(room.opened.game, wanted, seat.color, "level")
        for number, seat in enumerate(room.seats)
        if seat.kind == "open"
    }
    return change(room, cpus, "assigned", env)


def assign(room: Room, request: requests.Assign, env: Environment) -> list[events.Event]:
    room.require_seat_number(request.seat)
    old = room.seats[request.seat]
    new = vacant_seat(room.opened.game, request.to, old.color, "to")
    if room.status != "waiting":
        room.require_turn()
        # A CPU may still stand in for somebody who never came.
        if rated.has_begun(room) or old.kind == "cpu" or new.kind == "open":
            room.require_unrated()
        if room.held and not room.is_slow and gathering.is_away(old, env.away):
            return _stop_waiting(room, request.seat, new, env)
        if old.player:
            raise Refusal("not_allowed", "That seat is a player's.", "seat_in_use")
        if room.last.finished[request.seat]:
            raise Refusal("not_allowed", "That seat has finished.", "seat_is_out")
        if new.kind == "open":
            new = replace(old, offered=True)
    if old.kind == "person" and old.player and old.player != room.host:
        room.require_own_table()
        theirs = {seat: Seat("open", room.seats[seat].color) for seat in room.seats_of(old.player)}
        return change(room, theirs | {request.seat: new}, "removed", env)
    return [] if new == old else change(room, {request.seat: new}, "assigned", env)


def issue_key(room: Room, player: str, key: str) -> list[events.Event]:
    room.require_seated(player)
    room.require_friendly()
    return [events.KeyIssued(player, _digest(key))]


def reclaim(room: Room, person: Person, former: Container[str]) -> list[events.Event]:
    """Give a player the seats that their devices had under `former` ids, before being linked."""
    return _hand_over(room, former, person)


def _stop_waiting(room: Room, number: int, new: Seat, env: Environment) -> list[events.Event]:
    """A CPU takes an absent player's place in a held game. An open seat stays on offer."""
    room.require_own_table()
    if new.kind == "open":
        new = replace(stand_in(new.color), offered=True)
    return change(room, {number: new}, "assigned", env)


def _rename(room: Room, mine: list[int], name: str | None, env: Environment) -> list[events.Event]:
    """Where chat is limited to phrases, renaming is refused: it would be a way to send text."""
    old = room.seats[mine[0]].name
    is_fixed = old and room.settings.chat != "text" and not room.settings.club
    if name in (None, old) or room.status == "ended" or is_fixed:
        return []
    renamed = {seat: replace(room.seats[seat], name=name) for seat in mine}
    return change(room, renamed, "renamed", env)


def _take_over(room: Room, person: Person, key: str) -> list[events.Event]:
    digest = _digest(key)
    giver = next((player for player, kept in room.keys.items() if kept == digest), None)
    if room.seats_of(person.player) and giver in (None, person.player):
        return []
    # Somebody who was removed after they had finished still has a seat.
    if giver is None or giver in room.barred:
        raise Refusal("not_allowed", "That link has been used or replaced.", "bad_key")
    admission.require_no_block(room, person)
    if room.seats_of(person.player) or room.kept_for(person.player):
        room.require_unrated()
    return _hand_over(room, {giver}, person)


def _hand_over(room: Room, givers: Container[str], taker: Person) -> list[events.Event]:
    moved = [number for number, seat in enumerate(room.seats) if seat.player in givers]
    seats = tuple(
        replace(seat, player=taker.player, bot=taker.bot) if number in moved else seat
        for number, seat in enumerate(room.seats)
    )
    host = taker.player if room.host in givers else room.host
    if moved:
        return [events.Seated(seats, host, "handed_over", moved[0])]
    return [] if host == room.host else [events.Seated(seats, host, "host")]


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


def _free_seat(room: Room, wanted: int | None) -> int:
    if wanted is not None:
        room.require_seat_number(wanted)
    for number, seat in enumerate(room.seats):
        free = seat.offered or (seat.kind == "open" and seat.player is None)
        if free and wanted in (None, number) and room.last.finished[number] is None:
            return number
    message = "No seat is free." if wanted is None else f"Seat {wanted} is not free."
    raise Refusal("room_full", message, "no_free_seat")


def change(
    room: Room, changed: Mapping[int, Seat], how: str, env: Environment, host: str | None = None
) -> list[events.Event]:
    seats = tuple(changed.get(number, seat) for number, seat in enumerate(room.seats))
    starts = room.status == "waiting" and all(seat.kind != "open" for seat in seats)
    if (starts or room.held) and not room.settings.tournament:
        seats = gathering.mark_late(seats, env.away)
    seat = None if how == "assigned" and len(changed) > 1 else min(changed)
    seated = events.Seated(seats, host or room.host, how, seat)
    return [seated, *start_if_full(room, seats, env.now), *clocks.reseat(room, seats, env.now)]
