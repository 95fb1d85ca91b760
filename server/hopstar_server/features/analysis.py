"""The best moves in any position."""

from functools import partial

import msgspec

from hopstar_engine.analysis import can_analyse
from hopstar_protocol import analysis
from hopstar_protocol.errors import Refusal
from hopstar_server.features import fair_play, quotas
from hopstar_server.features.caller import Caller
from hopstar_server.node.workers.cache import Fields
from hopstar_server.room import engine

_decode = msgspec.msgpack.Decoder(tuple[analysis.Line, ...]).decode


async def analyse(caller: Caller, request: analysis.Analyse) -> analysis.AnalyseOk:
    """A position is searched once for all who ask, and only the first of them pays."""
    state = engine.set_up(request.game, request.options, request.position)
    if not can_analyse(state.game):
        raise Refusal("not_allowed", "This game has no evaluation.", "no_analysis")
    if state.turn is None:
        return analysis.AnalyseOk(request.id, ())
    await fair_play.require_unaided(caller, state)

    async def compute() -> Fields:
        lines = await caller.node.analyst.analyse(state, caller.player, partial(_pay, caller))
        return {"lines": msgspec.msgpack.encode([line._asdict() for line in lines])}

    key = "analyse", state.game, dict(state.options), state.position
    kept = await caller.node.context.jobs.cached(caller.payer, key, compute, 0)
    return analysis.AnalyseOk(request.id, _decode(kept["lines"]))


def _pay(caller: Caller) -> None:
    own = caller.quotas.analyses[caller.player]
    quotas.require(own, "coach")
    quotas.take(caller.quotas.address_analyses[caller.address], "coach")
    own.spend()
