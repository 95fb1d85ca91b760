"""The requests that may bring a room into being: `create`, `match` and `rematch`."""

import hashlib
import itertools
import secrets

import msgspec

from hopstar_protocol import requests
from hopstar_protocol.codes import make_code
from hopstar_protocol.errors import Refusal
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.rooms.log import Decision
from hopstar_server.room import engine, events, guards, opening, seating
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room
from hopstar_server.store.contract import Unavailable

_MATCH_ATTEMPTS = 100
_ANY_SEAT = requests.Join(id="", room="")


async def create(node: Node, who: Identity, request: requests.Create) -> str:
    """The code of the new room, or of the one that this request made before."""
    key = who.request_key(request)
    first = opening.create(who.person, request, node.context.store.now(), secrets.randbits(32))
    for attempt in itertools.count():
        with node.hold(who.room_code(request, attempt)) as live:
            await live.log.open(first, key)
            if key in live.log.request_keys:
                break
    return live.code


async def sit(live: LiveRoom, who: Identity, key: bytes, decide: Decision) -> int:
    """The seat that the request took, now or before, or the one that the player already had."""
    await live.log.commit(decide, key)
    seat = live.log.request_keys.get(key)
    if seat is None:
        seat = next(iter(live.log.require_room().seats_of(who.player)), None)
    if seat is None:
        raise Unavailable
    return seat


async def match(node: Node, who: Identity, request: requests.Match) -> tuple[str, int]:
    """Sit in the room that is filling for this game, or make the next one.

    Where each attempt was sent is remembered, and a room that refuses once refuses for good or
    has this request's key, so a retry retraces its steps to the same seat. Presence comes and
    goes, so it has its say before the step is remembered, never after.
    """
    store, key = node.context.store, who.request_key(request)
    state = engine.set_up(request.game, request.options)
    wanted = msgspec.json.encode((state.game, dict(state.options)), order="sorted")
    queue = f"match {hashlib.sha256(wanted).hexdigest()[:24]}"

    def join(room: Room, env: Environment) -> list[events.Event]:
        guards.require_waiting(room)
        return seating.join(room, who.person, _ANY_SEAT, env.now)

    code = ""
    for attempt in range(_MATCH_ATTEMPTS):
        own = who.room_code(request, attempt)
        filling = await store.claims.claim(queue, own, opening.MATCH_WAIT_MS, stale=code)
        if filling != own and await _is_closed(node, who, filling):
            filling = await store.claims.claim(queue, own, opening.MATCH_WAIT_MS, stale=filling)
        code = await store.claims.claim(_step(key, attempt), filling, _longest(node))
        with node.hold(code) as live:
            await live.log.open(opening.for_match(who.person, state, store.now()))
            try:
                return code, await sit(live, who, key, join)
            except Refusal as refusal:
                if refusal.code not in ("room_full", "not_allowed"):
                    raise
    raise Unavailable


async def has_matched(node: Node, who: Identity, request: requests.Match) -> bool:
    """Whether this request has come before. An empty claim only looks: any other replaces it."""
    return bool(await node.context.store.claims.claim(_step(who.request_key(request), 0), "", 1))


def _step(key: bytes, attempt: int) -> str:
    return f"matched {key.hex()} {attempt}"


async def _is_closed(node: Node, who: Identity, code: str) -> bool:
    """Whether a quick match has started or been deserted. Its people may be on other nodes."""
    with node.hold(code) as live:
        await live.sweep()
        room = live.log.room
        return room is not None and not seating.takes_match(room, who.player, live.env())


async def rematch(node: Node, who: Identity, live: LiveRoom, key: bytes) -> tuple[str, int]:
    """Everyone who asks derives the same code, so however they race there is one next room."""
    room = await live.current()
    first = opening.for_rematch(room, who.person)
    code = room.rematch or make_code(
        hashlib.sha256(f"{live.code} {room.opened_at}".encode()).digest()
    )
    # Held to the end, or a sweep could drop the room before the caller watches it.
    with node.hold(code) as following:
        await following.log.open(first)
        seat = await sit(
            following,
            who,
            key,
            lambda room, env: seating.join(room, who.person, _ANY_SEAT, env.now),
        )
        await live.log.commit(lambda room, _: [] if room.rematch else [events.Rematched(code)])
    return code, seat


def _longest(node: Node) -> int:
    return sum(node.context.lifetimes)
