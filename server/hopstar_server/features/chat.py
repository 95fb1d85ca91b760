"""Saying something in a room."""

from contextlib import suppress

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller
from hopstar_server.room import chat, repeats
from hopstar_server.room.state import Room


async def say(caller: Caller, request: requests.Say) -> None:
    key = caller.identity.request_key(request)
    own, shared = caller.quotas.chat, caller.quotas.address_chat
    with caller.node.hold(await caller.find(request)) as live:
        if live.code not in caller.watching:
            raise Refusal("not_allowed", "Watch the room before you chat in it.", "not_watching")
        if line := live.said(key):
            if (line.text, line.phrase) != (request.text, request.phrase):
                raise repeats.reused_id()
        else:
            quotas.require(own[caller.player], "chat")
            quotas.require(shared[caller.address], "chat")
            await live.say(caller.identity.person, request, key)
            own[caller.player].spend()
            shared[caller.address].spend()
            # The line has been said, even if the other room has expired or has stricter rules.
            with suppress(Refusal):
                await _say_across_rematch(caller, live.log.require_room(), request, key)


async def _say_across_rematch(
    caller: Caller, room: Room, request: requests.Say, key: bytes
) -> None:
    if code := chat.rematch_partner(room):
        with caller.node.hold(code) as partner:
            if chat.is_shared(room, await partner.current()):
                await partner.say(caller.identity.person, request, key)
