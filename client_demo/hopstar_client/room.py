"""A watched room: what it looks like now, and what can be asked of it."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from msgspec import UNSET, UnsetType

from hopstar_client.addresses import invitation_link
from hopstar_client.connection import Connection, Reply
from hopstar_client.decoding import Legal
from hopstar_client.mirror import Mirror, RoomMessage
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import Snapshot
from hopstar_protocol.notices import Presence
from hopstar_protocol.replies import (
    HandoverOk,
    HintOk,
    JoinOk,
    Ok,
    RecordOk,
    ReviewOk,
    SpectatorsOk,
)
from hopstar_protocol.values import ChatLine, ChatMode, OfferKind, Phrase, Spectator

Value = TypeVar("Value")


class Room:
    """A `Client` makes these. When a request returns, `state` shows its effect."""

    def __init__(
        self, connection: Connection, mirror: Mirror, find: Callable[[str], Awaitable["Room"]]
    ) -> None:
        self.code = mirror.state.room
        self._connection = connection
        self._mirror = mirror
        self._find = find

    def __repr__(self) -> str:
        return f"<Room {self.code}: {self.state.game}, {self.state.status}, ply {self.state.ply}>"

    @property
    def state(self) -> Snapshot:
        """The room now. Each event makes a new one, so one that you keep never changes."""
        return self._mirror.state

    @property
    def presence(self) -> Presence:
        return self._mirror.presence

    @property
    def chat(self) -> tuple[ChatLine, ...]:
        return self._mirror.chat

    @property
    def link(self) -> str:
        """The invitation, at the address by which other devices reach the server."""
        connection = self._connection
        return invitation_link(connection.server, connection.welcome.share_url, self.code)

    @property
    def my_seats(self) -> tuple[int, ...]:
        """The seats that this player moves for."""
        player = self._connection.welcome.player
        return tuple(
            number
            for number, seat in enumerate(self.state.seats)
            if seat.player == player and seat.kind == "person"
        )

    @property
    def my_turn(self) -> bool:
        return self.state.turn in self.my_seats

    def time_left(self, seat: int) -> float | None:
        """The seconds on that seat's clock now, or None in a game with no clock."""
        clocks = self.state.clocks
        if clocks is None:
            return None
        left = clocks.left_ms[seat]
        if clocks.since is not None and seat == self.state.turn:
            left -= max(self._connection.now() - clocks.since, 0)
        return max(left, 0) / 1000

    def messages(self) -> AsyncIterator[RoomMessage]:
        """The present `state`, then each event and notice, for as long as the room is watched."""
        return self._mirror.feed.read(self.state)

    async def wait_for(self, condition: Callable[[], Value | None]) -> Value:
        """The first true value of `condition`, which is tried whenever the room changes."""
        return await self._mirror.feed.wait_for(condition)

    async def turns(self) -> AsyncIterator[Snapshot]:
        """The state each time that this player may move, until the game ends."""
        offered = None

        def due() -> bool:
            may_move = self.my_turn and not self.state.settings.paused
            return self.state.status == "ended" or (may_move and self.state is not offered)

        while await self.wait_for(due) and self.state.status != "ended":
            offered = self.state
            yield offered

    async def legal(self) -> Legal:
        return await self._ask(requests.Legal, Legal)

    async def move(self, move: str, at: Snapshot | None = None) -> None:
        """Play. Give the state that the move was chosen `at`, and it is `stale` in any other."""
        state = at or self.state
        await self._ask(requests.Move, Ok, ply=state.ply, move=move, seq=state.seq)

    async def resign(self, seat: int | None = None) -> None:
        await self._ask(requests.Resign, Ok, seat=seat)

    async def propose(self, kind: OfferKind) -> None:
        await self._ask(requests.Propose, Ok, kind=kind)

    async def answer(self, accept: bool, offer: int | None = None) -> None:
        """Answer the offer with this id, or else the standing one."""
        if offer is None:
            if self.state.offer is None:
                raise Refusal("stale", "No offer stands.")
            offer = self.state.offer.id
        await self._ask(requests.Answer, Ok, offer=offer, accept=accept)

    async def say(self, text: str | None = None, *, phrase: Phrase | None = None) -> None:
        await self._ask(requests.Say, Ok, text=text, phrase=phrase)

    async def start(self, level: str | None = None) -> None:
        """As the host, give every open seat to a CPU."""
        await self._ask(requests.Start, Ok, level=level)

    async def assign(self, seat: int, to: str) -> None:
        """As the host, make a seat `"open"` or `"cpu:LEVEL"`."""
        await self._ask(requests.Assign, Ok, seat=seat, to=to)

    async def configure(
        self,
        *,
        public: bool | UnsetType = UNSET,
        chat: ChatMode | UnsetType = UNSET,
        cover_after_ms: int | UnsetType | None = UNSET,
        hints: bool | UnsetType = UNSET,
        locked: bool | UnsetType = UNSET,
    ) -> None:
        """As the host, change the settings that are named."""
        await self._ask(
            requests.Configure,
            Ok,
            public=public,
            chat=chat,
            cover_after_ms=cover_after_ms,
            hints=hints,
            locked=locked,
        )

    async def spectators(self) -> tuple[Spectator, ...]:
        """As the host, list who is watching."""
        return (await self._ask(requests.Spectators, SpectatorsOk)).spectators

    async def remove(self, player: str) -> None:
        """As the host, send a player or a spectator away for good."""
        await self._ask(requests.Remove, Ok, player=player)

    async def adjudicate(self) -> None:
        """As an organiser of the table's club or tournament, end the game as it stands."""
        await self._ask(requests.Adjudicate, Ok)

    async def leave(self) -> None:
        """Give up this player's seats before the start."""
        await self._ask(requests.Leave, Ok)

    async def handover(self) -> str:
        """A private link. Whoever joins by it takes over this player's seats."""
        reply = await self._ask(requests.Handover, HandoverOk)
        return f"{self.link}#key={reply.key}"

    async def rematch(self) -> "Room":
        """Sit down in the table's next room."""
        reply = await self._ask(requests.Rematch, JoinOk)
        return await self._find(reply.room)

    async def hint(self) -> HintOk:
        return await self._ask(requests.Hint, HintOk)

    async def review(self) -> ReviewOk:
        return await self._ask(requests.Review, ReviewOk)

    async def export(self) -> RecordOk:
        """The game so far. Its record is dated in this computer's time zone."""
        offset = time.localtime().tm_gmtoff // 60
        return await self._ask(requests.Export, RecordOk, utc_offset_minutes=offset)

    async def unwatch(self) -> None:
        """Stop following the room. A seat is kept."""
        if not self._mirror.feed.ending:
            self._mirror.subscription.pause()
            await self._ask(requests.Unwatch, Ok)
            ending = Refusal("not_allowed", "The room is no longer watched.", "not_watching")
            self._mirror.finish(ending)

    async def _ask(
        self, kind: type[requests.RoomRequest], reply: type[Reply], /, **fields: Any
    ) -> Reply:
        answer = await self._connection.ask(kind, reply, room=self.code, **fields)
        # After an outage, a repeated request can succeed before the room is watched again.
        await self._mirror.subscription.renewed()
        return answer
