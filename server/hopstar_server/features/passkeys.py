"""Passkeys: making one, and coming back with it on a new device."""

import secrets
from functools import partial
from ipaddress import ip_address

from hopstar_protocol import players as messages
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import bad_passkey
from hopstar_server.features import ceremonies, players
from hopstar_server.features.caller import Caller

_CHALLENGE_MS = 10 * 60_000


async def options(caller: Caller, request: messages.PasskeyOptions) -> messages.PasskeyOptionsOk:
    site, archive, now = _site(caller), await caller.archive(), caller.now()
    if request.purpose == "add":
        caller.require_no_card()
    players.pay_for_change(caller)
    challenge = secrets.token_bytes(32)
    known = await archive.passkeys.begin(caller.asker, challenge.hex(), now, now + _CHALLENGE_MS)
    if request.purpose == "add":
        make = partial(ceremonies.options_to_add, site, challenge, caller.identity.person, known)
    else:
        make = partial(ceremonies.options_to_sign_in, site, challenge)
    return messages.PasskeyOptionsOk(request.id, await archive.compute(make))


async def add(caller: Caller, request: messages.AddPasskey) -> None:
    caller.require_no_card()
    verify = partial(ceremonies.verify_new, _site(caller), caller.origin, request.credential)
    archive = await caller.archive()
    challenge, key = await archive.compute(verify)
    await archive.passkeys.add(caller.asker, request.device, challenge.hex(), key, caller.now())


async def use(caller: Caller, request: messages.UsePasskey) -> messages.LinkOk:
    site, archive, credential = _site(caller), await caller.archive(), request.credential
    key = await archive.passkeys.find(await archive.compute(partial(ceremonies.id_of, credential)))
    if key is None or key.site != site:
        raise bad_passkey("this server does not know it, or it has been removed")
    verify = partial(ceremonies.verify_sign_in, key, caller.origin, credential)
    challenge, key = await archive.compute(verify)
    # Nobody has to type this one, so it can be long.
    code, now = players.new_code(players.RECOVERY_LENGTH), caller.now()
    await archive.passkeys.use(caller.asker, challenge.hex(), key, code, now, now + players.LINK_MS)
    return messages.LinkOk(request.id, code, now + players.LINK_MS)


async def remove(caller: Caller, request: messages.RemovePasskey) -> None:
    await (await caller.archive()).passkeys.remove(caller.asker, request.passkey)


def _site(caller: Caller) -> str:
    """The host name of the caller's page. WebAuthn takes no IP address for one."""
    site = caller.site
    try:
        ip_address(site or "::")
    except ValueError:
        return str(site)
    message = "Passkeys need a page whose address has a host name. Use a recovery code."
    raise Refusal("not_allowed", message, "no_passkeys")
