"""Saying something in a room."""

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller


async def say(caller: Caller, request: requests.Say) -> None:
    key = caller.identity.request_key(request)
    own, shared = caller.quotas.chat, caller.quotas.address_chat
    with caller.node.hold(await caller.find(request)) as live:
        if live.code not in caller.watching:
            raise Refusal("not_allowed", "Watch the room before you chat in it.", "not_watching")
        if not live.has_said(key):
            quotas.require(own[caller.player], "chat")
            quotas.require(shared[caller.address], "chat")
            await live.say(caller.identity.person, request, key)
            own[caller.player].spend()
            shared[caller.address].spend()
