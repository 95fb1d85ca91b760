"""CPUs and jobs with no processes and no Numba. They run on the node's own thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from hopstar_engine import State
from hopstar_engine.bots import choose_move, is_compiled, levels
from hopstar_protocol.errors import Refusal
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.node.workers.jobs import Jobs
from hopstar_server.node.workers.queue import HINT_SECONDS, THINK_SECONDS

Result = TypeVar("Result")

# Nothing is answered while a CPU thinks, so what its turn's move set off is answered first.
_PAUSE_SECONDS = 0.03


class NeedsNetwork(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__("not_allowed", f"{what} needs the network.", "needs_network")


class LocalCpus:
    async def choose(self, state: State, level: str, payer: str) -> str:
        await asyncio.sleep(_PAUSE_SECONDS)
        return choose_move(state, level, THINK_SECONDS)

    async def hint(self, state: State) -> tuple[str, float]:
        *_, best = (level for level in levels(state.game) if not is_compiled(state.game, level))
        return choose_move(state, best, HINT_SECONDS), HINT_SECONDS

    async def advise(self, call: Callable[[], Result]) -> Result:
        raise NeedsNetwork("The coach")


class LocalJobs(Jobs):
    async def run(self, payer: Payer, call: Callable[[], Result], moves: int) -> Result:
        return call()

    async def run_tiny(self, payer: Payer, call: Callable[[], Result]) -> Result:
        return call()
