"""Opening a room, sitting down in one, and being let in to watch."""

import hashlib
import itertools
import secrets
from functools import partial
from typing import NamedTuple

from hopstar_protocol import requests
from hopstar_protocol.codes import as_local, is_local, make_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Spectator
from hopstar_server.features import fair_play, history, play, seat_changes
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.rooms.log import Decision
from hopstar_server.room import events, names, opening, past, repeats, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unavailable

_SPECTATORS_LISTED = 50

ANY_SEAT = requests.Join(id="", room="")


class Place(NamedTuple):
    room: str
    seat: int


async def create(caller: Caller, request: requests.Create) -> str:
    """The code of the new room, or of the one that this request made before."""
    node, who = caller.node, caller.identity
    key, repeated = who.request_key(request), False
    challenged, denied = opening.challenged(request), caller.access().denied
    is_set = bool(request.position or request.moves)
    may_be_refused = node.capacity.is_full or caller.quotas.new_rooms[caller.address].wait()
    if challenged or denied or is_set or may_be_refused:
        with node.hold(who.room_code(request, 0)) as live:
            await live.log.catch_up()
            repeated = key in live.log.request_keys
    with caller.paying_for_a_room(free=repeated):
        if not repeated:
            caller.require("lobby" if request.public else "create")
        if is_set and not repeated:
            # Whatever its seats are now, a CPU can be given one later.
            start = opening.first_state(request)
            await fair_play.require_unaided(caller, start, request.moves or ())
        played, club = await _replay_past(caller, request), opening.club_of(who.person, request)
        invited = {} if repeated else await history.to_challenge(caller, challenged, club)
        now, luck = node.context.store.now(), secrets.randbits(32)
        screen = node.context.policy.screen
        named = {player: one.name for player, one in invited.items()}
        has_stranger = any(one.is_stranger for one in invited.values())
        first = opening.create(
            who.person, request, now, luck, played.moved, named, screen, has_stranger
        )
        for attempt in itertools.count():
            with node.hold(who.room_code(request, attempt)) as live:
                await live.log.open(first, key)
                if key in live.log.request_keys:
                    await _require_own_opening(live, request, first)
                    past.lend_states(played, first[0], live.log.require_room())
                    break
    return live.code


async def _replay_past(caller: Caller, request: requests.Create) -> past.Past:
    if not request.moves:
        return past.NONE
    replay = partial(past.replay, opening.first_state(request), request.moves)
    return await caller.compute(replay, len(request.moves))


async def _require_own_opening(
    live: LiveRoom, request: requests.Create, first: list[events.Event]
) -> None:
    """The room has this request's key, but an earlier request with the same id may have made it."""
    if live.log.require_room().opened is not first[0] and (log := await live.history()):
        repeats.require_same_opening(request, first, [entry.event for entry in log])


async def join(caller: Caller, request: requests.Join) -> Place:
    with caller.node.hold(await caller.find(request)) as live:
        room = live.log.require_room()
        if room.settings.public and not room.seats_of(caller.player):
            _require_not_shut_out(caller)
        return await sit(caller, live, request, partial(play.decide_within_limit, caller, request))


def _require_not_shut_out(caller: Caller) -> None:
    """A public table's link still works with the lobby off, but not from a banned network."""
    if caller.access().denied.get("lobby") == "network_banned":
        caller.require("lobby")


async def rematch_room(caller: Caller, request: requests.Rematch) -> str | None:
    """The code of the room's rematch, if somebody has opened it."""
    with caller.node.hold(await caller.find(request)) as live:
        return (await live.current()).rematch


async def rematch(caller: Caller, request: requests.Rematch) -> Place:
    """Everyone who asks derives the same code, so however they race there is one next room."""
    person = caller.identity.person

    def take_seat(room: Room, env: Environment) -> list[events.Event]:
        return seating.join(room, person, ANY_SEAT, env)

    with caller.node.hold(await caller.find(request)) as ended:
        room = await ended.current()
        seed = f"{ended.code} {room.opened_at}".encode()
        code = room.rematch or make_code(hashlib.sha256(seed).digest())
        if is_local(ended.code):
            code = as_local(code)
        paying = caller.paying_for_a_room(free=room.rematch is not None)
        # The new room is held to the end, or a sweep could close it before the caller watches it.
        with paying, caller.node.hold(code) as live:
            if room.rematch:
                await live.log.catch_up()
                if live.log.room is None:
                    await live.log.revive()
            await live.log.open(opening.for_rematch(room, person, ended.code))
            place = await sit(caller, live, request, take_seat)
            await ended.log.commit(lambda room, _: [] if room.rematch else [events.Rematched(code)])
    return place


async def handover(caller: Caller, request: requests.Handover) -> str:
    """A key that moves the caller's seats to whoever joins with it."""
    key = caller.identity.handover_key(request)

    def issue(room: Room, env: Environment) -> list[events.Event]:
        play.require_space_in_log(caller, room)
        return seating.issue_key(room, caller.player, key)

    with caller.node.hold(await caller.find(request)) as live:
        await live.log.commit(issue, caller.identity.request_key(request))
    return key


async def admit_watcher(caller: Caller, live: LiveRoom) -> None:
    """Refuse a spectator for whom the room has no space. Its own people are always let in."""
    room, most = await live.current(), caller.quotas.limits.spectators_per_room
    own_people = room.host, *(seat.player for seat in room.seats)
    is_own = caller.player in own_people or room.is_organiser(caller.person)
    if live.code in caller.watching or is_own:
        return
    if live.audience.watching >= most:
        raise Refusal("room_full", f"{most:.0f} are already watching.", "too_many_spectators")
    # A guest watches the table before taking a seat.
    if room.status != "waiting" and not any(seat.offered for seat in room.seats):
        caller.node.capacity.require_space()


async def spectators(caller: Caller, request: requests.Spectators) -> list[Spectator]:
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
        room.require_host(caller.person)
        room.require_own_table()
        await live.read_presence()
        screen = caller.node.context.policy.screen
        return [
            Spectator(one.player, names.shown(room.settings, one.name, screen))
            for one in live.audience.spectators(_SPECTATORS_LISTED)
            if one.player != caller.player
        ]


async def sit(caller: Caller, live: LiveRoom, request: requests.Request, decide: Decision) -> Place:
    """The seat that the request took, now or before, or the one that the player already had."""
    key = caller.identity.request_key(request)
    await seat_changes.commit(live, decide, key)
    effect = live.log.request_keys.get(key)
    seat = effect.seat if isinstance(effect, events.Seated) else None
    if seat is None:
        seat = next(iter(live.log.require_room().seats_of(caller.player)), None)
    if seat is None:
        raise Unavailable
    return Place(live.code, seat)
