"""A player's blocks. `rights.py` and the rooms act on them."""

from hopstar_protocol import safety
from hopstar_server.features import players
from hopstar_server.features.caller import Caller


async def block(caller: Caller, request: safety.Block) -> None:
    archive = await caller.archive()
    players.pay_for_change(caller)
    await archive.blocks.add(caller.asker, request.player, request.name, caller.now())
    await caller.publish()


async def unblock(caller: Caller, request: safety.Unblock) -> None:
    await (await caller.archive()).blocks.remove(caller.asker, request.player, caller.now())
    await caller.publish()


async def listed(caller: Caller, request: safety.Blocks) -> safety.BlocksOk:
    return safety.BlocksOk(request.id, await (await caller.archive()).blocks.listed(caller.asker))
