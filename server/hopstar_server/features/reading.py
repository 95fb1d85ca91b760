"""Reading a game once, as a spectator would see it, without joining its audience."""

from functools import partial

import msgspec

from hopstar_engine.sketch import View
from hopstar_protocol import requests
from hopstar_protocol.encoding import JSON
from hopstar_protocol.events import Snapshot
from hopstar_server.features import pictures, records
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms import entries
from hopstar_server.room import views
from hopstar_server.room.state import Room


async def room(caller: Caller, request: requests.RoomRequest) -> tuple[str, str, Room]:
    """The room's code, its mark and its state."""
    if caller.quotas.prompt_requests[caller.address].take():
        await caller.node.context.jobs.take_turn()
    with caller.node.hold(await caller.find(request)) as live:
        current = await live.current()
        return live.code, entries.mark(live.log.tip), current


async def snapshot(caller: Caller, request: requests.RoomRequest) -> Snapshot:
    return views.snapshot(*await room(caller, request))


async def record(caller: Caller, request: requests.Export) -> str:
    fields = await records.export(caller, request, JSON.subprotocol)
    return msgspec.json.decode(fields["record"], type=str)


async def picture(caller: Caller, request: requests.RoomRequest) -> bytes:
    """A PNG of the board. It has no names, so rooms with the same position share one."""
    _, _, current = await room(caller, request)
    game, last = current.opened.game, current.last
    colors = tuple(seat.color for seat in current.seats)
    view = View(current.opened.options, last.position, last.path, colors)
    compute = partial(caller.compute, partial(pictures.draw, game, view))
    drawn = await caller.node.context.jobs.cached(caller.payer, ("png", game, view), compute, 0)
    return drawn["png"]
