"""Quick match: seating a player with others who want the same game.

The store has a claim for each game and options, which names the room that is filling. A player
tries that room, and if it refuses, replaces it with a new one. Somebody who is far from its first
player in rating holds back for a moment, so that anybody nearer gets there first.

A repeated request must reach the same seat, so each room that it tries is recorded in a claim of
its own. On a repeat those rooms answer as before: each either refuses again or has its key.
"""

import asyncio
import hashlib

import msgspec

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.features import ratings
from hopstar_server.features.caller import Caller
from hopstar_server.features.tables import ANY_SEAT, Place, sit
from hopstar_server.rating import matching
from hopstar_server.room import events, opening, repeats, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unavailable

_ATTEMPTS = 100
_POLL_SECONDS = 0.1


async def match(caller: Caller, request: requests.Match) -> Place:
    repeated = await is_repeat(caller, request)
    if not repeated:
        caller.require("match")
    with caller.paying_for_a_room(free=repeated):
        return await _find_seat(caller, request)


async def is_repeat(caller: Caller, request: requests.Match) -> bool:
    # Claiming the empty value only reads, as any other value replaces it.
    claims = caller.node.context.store.claims
    return bool(await claims.claim(_attempt_name(caller, request, 0), "", 1))


async def _find_seat(caller: Caller, request: requests.Match) -> Place:
    context, person = caller.node.context, caller.identity.person
    claim = context.store.claims.claim
    state = opening.even_start(request.game, request.options)
    wanted = msgspec.json.encode((state.game, dict(state.options)), order="sorted")
    first_queue = (
        f"{'rated' if request.rated else 'match'} {hashlib.sha256(wanted).hexdigest()[:24]}"
    )

    def take_seat(room: Room, env: Environment) -> list[events.Event]:
        room.require_waiting()
        return seating.join(room, person, ANY_SEAT, env)

    lifetimes = context.lifetimes
    code, room_life_ms = "", lifetimes.waiting + lifetimes.playing + lifetimes.ended
    queue, rank = first_queue, await ratings.nearest_rank(caller, state.game)
    until = caller.now() + matching.LONGEST_MS
    for attempt in range(_ATTEMPTS):
        own = caller.identity.room_code(request, attempt)
        # This depends on presence and time, so it comes before the attempt is recorded.
        filling = await _choose_room(caller, queue, own, code, rank, until)
        code = await claim(_attempt_name(caller, request, attempt), filling, room_life_ms)
        with caller.node.hold(code) as live:
            await live.log.open(
                opening.for_match(person, state, context.store.now(), request.rated, rank)
            )
            opened = live.log.require_room().opened
            if (opened.game, opened.options) != (state.game, dict(state.options)):
                raise repeats.reused_id()
            try:
                return await sit(caller, live, request, take_seat)
            except Refusal as refusal:
                if refusal.code not in ("room_full", "not_allowed"):
                    raise
                # That room is left to fill, and those who must not meet its people queue apart.
                if refusal.reason == "not_available":
                    queue, code = f"{queue}+", ""
    raise Unavailable


def _attempt_name(caller: Caller, request: requests.Match, attempt: int) -> str:
    return f"matched {caller.identity.request_key(request).hex()} {attempt}"


async def _choose_room(
    caller: Caller, queue: str, own: str, stale: str, rank: str, until: int
) -> str:
    """The room that is filling, once it will have this rank, or else the caller's `own`."""
    claim = caller.node.context.store.claims.claim
    while (filling := await claim(queue, own, opening.MATCH_WAIT_MS, stale=stale)) != own:
        with caller.node.hold(filling) as live:
            # Its people may be on other nodes.
            await live.sweep()
            room, env = live.log.room, live.env()
        if room and not seating.takes_match(room, caller.player, env):
            stale = filling
        elif env.now >= until or (room and env.now >= _open_to(room, rank)):
            break
        else:
            await asyncio.sleep(_POLL_SECONDS)
    return filling


def _open_to(room: Room, rank: str) -> int:
    return room.opened_at + matching.patience_ms(room.opened.game, rank, room.opened.near or rank)
