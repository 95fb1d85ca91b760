"""Subscribing a device to notifications."""

from functools import partial

from hopstar_protocol import players as messages
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import Subscription
from hopstar_server.features import players
from hopstar_server.features.caller import Caller
from hopstar_server.node.archiving import web_push


async def public_key(caller: Caller, request: messages.PushKey) -> messages.PushKeyOk:
    archive = await caller.archive()
    derive = partial(web_push.public_key, await archive.upkeep.setting("push_key"))
    return messages.PushKeyOk(request.id, await archive.compute(derive))


async def subscribe(caller: Caller, request: messages.Subscribe) -> None:
    if not web_push.is_allowed(request.endpoint, caller.node.context.push_origins):
        message = "`endpoint` is not at a push service that this server uses."
        raise Refusal("not_allowed", message, "unknown_push_service")
    archive, device = await caller.archive(), caller.identity.device
    players.pay_for_change(caller)
    subscription = Subscription(
        device, request.endpoint, request.p256dh, request.auth, request.language, caller.site
    )
    await archive.compute(partial(web_push.require_keys, subscription))
    await archive.outbox.subscribe(caller.asker, subscription)


async def unsubscribe(caller: Caller, request: messages.Unsubscribe) -> None:
    await (await caller.archive()).outbox.unsubscribe(caller.identity.device)
