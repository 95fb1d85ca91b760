"""Stepping through a game: a preview with no room, and exporting and importing records.

Each gives its reply's fields in the `encoding` of that name.
"""

from functools import partial

from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.features import rendering
from hopstar_server.features.caller import Caller
from hopstar_server.node.workers.cache import Fields
from hopstar_server.store.contract import EMPTY, Unavailable

_FEW_MOVES = 8
_BYTES_A_MOVE = 8


async def preview(caller: Caller, request: requests.Preview, encoding: str) -> Fields:
    jobs, moves = caller.node.context.jobs, len(request.moves or ())
    call = partial(rendering.preview, encoding, request)

    async def compute() -> Fields:
        if moves <= _FEW_MOVES:
            return await jobs.run_tiny(caller.payer, call)
        return await caller.compute(call, moves)

    return await jobs.cached(caller.payer, (encoding, replace(request, id="")), compute, moves)


async def export(caller: Caller, request: requests.Export, encoding: str) -> Fields:
    context, offset = caller.node.context, request.utc_offset_minutes
    with caller.node.hold(await caller.find(request)) as live:
        await live.current()
        code, tip = live.code, live.log.tip

    async def compute() -> Fields:
        stored = (await context.store.log.read(code, EMPTY) or [])[: tip.seq]
        if not stored:
            raise Refusal("unknown_room", "The room has expired.")
        if not stored[-1].startswith(tip.head):
            # The store has just failed over to another history, which the next attempt will find.
            raise Unavailable
        return await caller.compute(partial(rendering.export, encoding, stored, offset), tip.seq)

    return await context.jobs.cached(caller.payer, (encoding, code, tip, offset), compute, tip.seq)


async def import_(caller: Caller, request: requests.Import, encoding: str) -> Fields:
    moves = moves_in(request.data)
    compute = partial(caller.compute, partial(rendering.import_, encoding, request.data), moves)
    key = encoding, replace(request, id="")
    return await caller.node.context.jobs.cached(caller.payer, key, compute, moves)


def moves_in(record: bytes) -> int:
    """A guess from its size."""
    return len(record) // _BYTES_A_MOVE
