"""Drawing a link as a QR code."""

from functools import partial

from hopstar_server.features import rendering
from hopstar_server.features.caller import Caller
from hopstar_server.node.workers.cache import Fields


async def draw(caller: Caller, text: str, encoding: str) -> Fields:
    compute = partial(caller.compute, partial(rendering.qr, encoding, text))
    return await caller.node.context.jobs.cached(caller.payer, (encoding, "qr", text), compute, 0)
