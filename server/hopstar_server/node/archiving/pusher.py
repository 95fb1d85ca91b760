"""Sending the outbox's notices to the players who are not looking."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec

from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import GameSummary
from hopstar_server import metrics, words
from hopstar_server.archive.client import Archive
from hopstar_server.archive.rows import Delivery, Notice, Subscription
from hopstar_server.node.archiving import web_push
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.live_room import Hold

_AT_ONCE = 4
_POLL_SECONDS = 5
_TTL_SECONDS = {"live": 3600, "slow": 7 * 86_400}


class Pusher:
    def __init__(self, context: Context, hold: Callable[[str], Hold], follower: Follower) -> None:
        self._context = context
        self._hold = hold
        self._follower = follower
        self._next_at: int | None = None
        self._sending = asyncio.Semaphore(_AT_ONCE)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def wait(self) -> None:
        """Until this node has queued a notice, one is due, or another node may have died."""
        now = self._context.store.now()
        seconds = (
            min(_POLL_SECONDS, (self._next_at - now) / 1000) if self._next_at else _POLL_SECONDS
        )
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)

    async def send_due(self) -> None:
        self._woken.clear()
        self._next_at = None
        archive, now = await self._context.pairing.open(), self._context.store.now
        while (next_at := await archive.outbox.next_send_at()) is not None and next_at <= now():
            deliveries = await archive.outbox.take(_AT_ONCE, now())
            await asyncio.gather(*(self._deliver(archive, one) for one in deliveries))
        self._next_at = next_at

    async def _deliver(self, archive: Archive, delivery: Delivery) -> None:
        """A notice that the game has overtaken is dropped. One that no device got is retried."""
        found = (await self._follower.project([delivery.room])).get(delivery.room)
        notices = found.game.notices if found else ()
        ids = await archive.players.ids_of(delivery.player)
        wanted = delivery.kind, delivery.seq
        notice = next((n for n in notices if (n.kind, n.seq) == wanted and n.player in ids), None)
        if found and notice and not await self._is_looking(delivery.room, notice.player):
            key = await archive.upkeep.setting("push_key")
            push = partial(self._push, archive, key, found.game.summary, notice, delivery.badge)
            outcomes = await asyncio.gather(*map(push, delivery.subscriptions))
            if "failed" in outcomes and "sent" not in outcomes:
                return
        await archive.outbox.finish(delivery)

    async def _is_looking(self, code: str, player: str) -> bool:
        """Somebody who is asked for a rematch sees that at the table that has just ended."""
        with suppress(Refusal), self._hold(code) as live:
            await live.log.catch_up()
            room = live.log.require_room()
            if room.kept_for(player) and room.opened.previous:
                return await self._is_looking(room.opened.previous, player)
            await live.read_presence()
            return bool(room.seats_of(player)) and player not in live.audience.away
        return False

    async def _push(
        self,
        archive: Archive,
        key: str,
        game: GameSummary,
        notice: Notice,
        badge: int,
        to: Subscription,
    ) -> web_push.Outcome:
        outcome: web_push.Outcome = "dead"
        if web_push.is_allowed(to.endpoint, self._context.push_origins):
            title = words.text(to.language, f"{game.game}.name")
            message = {"title": title, "body": _body(to.language, notice), "room": game.room}
            data = msgspec.json.encode(message | {"badge": badge})
            send = partial(web_push.send, to, key, data, game.room, _TTL_SECONDS[game.pace])
            async with self._sending:
                outcome = await archive.compute(send)
        metrics.PUSHES.labels(outcome).inc()
        if outcome == "dead":
            await archive.outbox.unsubscribe(to.device, to.endpoint)
        return outcome


def _body(language: str, notice: Notice) -> str:
    kind = "turn.after" if notice.kind == "turn" and notice.name else notice.kind
    return words.text(
        language, f"push.{kind}", name=notice.name or words.text(language, "push.friend")
    )
