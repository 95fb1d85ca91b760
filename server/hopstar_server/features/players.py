"""Who a token stands for, and adding and removing a player's devices."""

import secrets

from hopstar_protocol import players
from hopstar_protocol.codes import ALPHABET, fold_code
from hopstar_server import rights
from hopstar_server.archive.rows import Asker
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller, resolve
from hopstar_server.features.guessing import guessing
from hopstar_server.identity import Identity
from hopstar_server.node.archiving import aliases
from hopstar_server.node.node import Node

LINK_MS = 5 * 60_000
_LINK_LENGTH = 8
RECOVERY_LENGTH = 24


async def identify(node: Node, token: str) -> Identity:
    return await resolve(node, Identity(token))


async def link(caller: Caller, identity: Identity, code: str, label: str | None) -> Identity:
    """Make the device one of the code's player's. A wrong code counts as a wrong room's does."""
    node = caller.node
    with guessing(caller, "bad_link"):
        archive, before = await caller.archive(), await resolve(node, identity)
        if before.person.rights.is_banned(caller.now()):
            raise rights.refusal("banned")
        asker = Asker(before.device, before.player)
        await archive.players.link(asker, label, fold_code(code), caller.now())
    await aliases.publish(node.context, archive)
    return await resolve(node, identity)


async def link_code(caller: Caller, request: players.Link) -> players.LinkOk:
    return await _add_code(caller, request, _LINK_LENGTH, caller.now() + LINK_MS)


async def recovery_code(caller: Caller, request: players.RecoveryCode) -> players.LinkOk:
    return await _add_code(caller, request, RECOVERY_LENGTH, None)


async def account(caller: Caller, request: players.Account) -> players.AccountOk:
    return await (await caller.archive()).players.account(caller.asker, request.id)


async def remove_device(caller: Caller, request: players.RemoveDevice) -> None:
    archive = await caller.archive()
    await archive.players.remove_device(caller.asker, request.device, caller.now())
    await caller.publish()


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def pay_for_change(caller: Caller) -> None:
    """Each change leaves rows in the archive, and anybody can be any number of players."""
    quotas.take(caller.quotas.account_changes[caller.address], "account_changes")


async def _add_code(
    caller: Caller, request: players.Link | players.RecoveryCode, length: int, until: int | None
) -> players.LinkOk:
    caller.require_no_card()
    archive, code = await caller.archive(), new_code(length)
    pay_for_change(caller)
    await archive.players.add_code(caller.asker, request.device, code, caller.now(), until)
    return players.LinkOk(request.id, code, until)
