"""Playing in a room: the requests that only change its log, and the legal moves."""

from functools import partial

from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import Legal
from hopstar_server.features import fair_play, seat_changes
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.rooms.log import Decision
from hopstar_server.node.workers.replaying import replay
from hopstar_server.room import events, moderation, repeats, views
from hopstar_server.room.decide import Command, decide
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room

# These bring a game to its end or have a limit of their own, so a full log still takes them.
_FINISHING = (
    *(requests.Resign, requests.Start, requests.Answer, requests.Leave),
    *(requests.Remove, requests.Adjudicate),
)
_SEATING = requests.Start, requests.Assign


async def move(caller: Caller, request: requests.Move) -> None:
    """As `command`, by the shortest way, since nearly every request is a move."""
    code = request.room if request.room in caller.watching else await caller.find(request)
    with caller.node.hold(code) as live:
        log, who = live.log, caller.identity
        if log.room and not log.room.moves.has_state:
            await replay(log.room, caller.node.context.jobs)
        key = who.request_key(request)
        if not await log.commit(lambda room, env: decide(room, who.person, request, env), key):
            repeats.require_repeat(request, log.request_keys.get(key))


async def command(caller: Caller, request: Command) -> None:
    """Resign, make or answer an offer, or change the seats or the settings."""
    code = request.room if request.room in caller.watching else await caller.find(request)
    with caller.node.hold(code) as live:
        if live.log.room and not live.log.room.moves.has_state:
            await replay(live.log.room, caller.node.context.jobs)
        decision: Decision = partial(decide_within_limit, caller, request)
        key = caller.identity.request_key(request)
        if isinstance(request, requests.Configure):
            decision = await _knowing_spectators(live, decision)
        if isinstance(request, requests.Assign) and request.to.startswith("cpu"):
            await _require_no_adviser(caller, live, key)
        if isinstance(request, _SEATING):
            await seat_changes.commit(live, decision, key)
        elif await live.log.commit(decision, key):
            return
        repeats.require_repeat(request, live.log.request_keys.get(key))


async def _require_no_adviser(caller: Caller, live: LiveRoom, key: bytes) -> None:
    """A rated game could be copied to a table by hand, and a CPU then be asked to go on."""
    room = await live.current()
    if room.moves.ply and not room.settings.rated and key not in live.log.request_keys:
        await fair_play.require_unaided_at(caller, room)


async def _knowing_spectators(live: LiveRoom, decide: Decision) -> Decision:
    await live.read_presence()
    guests = [one.player for one in live.audience.spectators(moderation.GUESTS)]
    return lambda room, env: decide(room, replace(env, spectators=guests))


async def legal(caller: Caller, request: requests.Legal) -> Legal:
    with caller.node.hold(await caller.find(request)) as live:
        room = await live.current()
    if room.turn is not None:
        await replay(room, caller.node.context.jobs)
    return views.legal(room)


def decide_within_limit(
    caller: Caller, request: Command, room: Room, env: Environment
) -> list[events.Event]:
    """`decide`, under the limit on a room's events."""
    decided = decide(room, caller.identity.person, request, env)
    if not decided or isinstance(request, _FINISHING):
        return decided
    if isinstance(request, requests.Configure) and request.public and not room.settings.public:
        caller.require("lobby")
    if isinstance(request, requests.Join):
        # A handover key works only once, so it cannot fill the log.
        if request.key is not None:
            return decided
        # A player may always return, though a new name is not recorded.
        if room.seats_of(caller.player) and _is_full(caller, room):
            return []
    require_space_in_log(caller, room)
    return decided


def require_space_in_log(caller: Caller, room: Room) -> None:
    if _is_full(caller, room):
        message = "This room's history is full. The game can still be finished."
        raise Refusal("not_allowed", message, "too_many_events")


def _is_full(caller: Caller, room: Room) -> bool:
    return room.seq >= caller.quotas.limits.events_per_room
