"""Who is kept out of this server, and who is let in."""

from contextlib import suppress

from hopstar_protocol import safety
from hopstar_protocol.codes import fold_code
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.operator_rows import DAY_MS, NETWORK_BAN_MS
from hopstar_server.features.caller import Caller
from hopstar_server.features.guessing import guessing
from hopstar_server.node.archiving import aliases
from hopstar_server.rights import network_id


async def note_network(caller: Caller) -> None:
    """The caller is under a ban that takes in their network. It is renewed at most daily."""
    context, network, now = caller.node.context, network_id(caller.address), caller.now()
    ban, enough = caller.rights.ban, now + NETWORK_BAN_MS - DAY_MS
    if ban and context.policy.value.networks.get(network, 0) < min(enough, ban.until or enough):
        # With the archive down, their next visit does it.
        with suppress(Refusal):
            archive = await caller.archive()
            await archive.bans.note_network(caller.player, network, now)
            await aliases.publish(context, archive)


async def redeem(caller: Caller, request: safety.Redeem) -> None:
    archive = await caller.archive()
    with guessing(caller, "bad_invitation"):
        await archive.invitations.redeem(caller.asker, fold_code(request.code), caller.now())
    await caller.publish()
