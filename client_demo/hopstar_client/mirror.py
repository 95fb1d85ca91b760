"""This client's copy of one room, kept in step with the server's log."""

from collections.abc import Callable

from hopstar_client.connection import Connection, logger
from hopstar_client.decoding import Unknown
from hopstar_client.feed import Feed
from hopstar_client.folding import fold
from hopstar_client.subscription import Subscription
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import AnyEvent, Noted, Snapshot, Undone
from hopstar_protocol.notices import Chat, Closed, Presence, Reviewing
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Watch
from hopstar_protocol.values import ChatLine

RoomMessage = AnyEvent | Presence | Chat | Closed

_CHAT_KEPT = 200


class Mirror:
    """`forget` is called once, when the room is no longer watched."""

    def __init__(
        self, connection: Connection, snapshot: Snapshot, forget: Callable[[], object]
    ) -> None:
        self.state = snapshot
        self.presence = Presence(snapshot.room, (), (), 0)
        self.chat: tuple[ChatLine, ...] = ()
        self.feed: Feed[RoomMessage] = Feed()
        self.subscription = Subscription(self._watch, self._refused)
        self._connection = connection
        self._forget = forget
        self._needs_snapshot = False
        self._resumable = True

    def receive(self, message: RoomMessage | Reviewing | Unknown) -> None:
        match message:
            case Snapshot():
                self.state = message
                self._needs_snapshot = False
                self._resumable = True
                self.feed.publish(message)
            case Presence():
                self.presence = message
                self.feed.publish(message)
            case Chat():
                self._hear(message)
            case Closed():
                self.feed.publish(message)
                self.finish(Refusal(message.code, message.message, message.reason))
            case Unknown(seq=int(seq)):
                self._advance(Noted(self.state.room, seq, message.mark))
                # A snapshot may be about to follow, and resuming after it would lose that.
                self._resumable = False
            case Unknown() | Reviewing():
                pass
            case _:
                self._advance(message)

    def finish(self, ending: Exception) -> None:
        if not self.feed.ending:
            self.subscription.pause()
            self.feed.finish(ending)
            self._forget()

    def _advance(self, event: AnyEvent) -> None:
        if self._needs_snapshot:
            return
        if event.seq != self.state.seq + 1:
            logger.warning("Event %d came after %d; reading the room.", event.seq, self.state.seq)
            self._needs_snapshot = True
            self.subscription.renew()
            return
        if isinstance(event, Undone):
            self._needs_snapshot = True
        else:
            self.state = fold(self.state, event)
        self.feed.publish(event)

    def _hear(self, chat: Chat) -> None:
        shown = {line.key for line in self.chat}
        if fresh := tuple(line for line in chat.lines if line.key not in shown):
            self.chat = (*self.chat, *fresh)[-_CHAT_KEPT:]
            self.feed.publish(Chat(chat.room, fresh))

    async def _watch(self) -> None:
        state = self.state
        resume = self._resumable and not self._needs_snapshot
        since = {"after": state.seq, "mark": state.mark} if resume else {}
        await self._connection.ask_once(Watch, Ok, room=state.room, **since)

    def _refused(self, refusal: Refusal) -> None:
        self.receive(Closed(self.state.room, refusal.code, refusal.message, refusal.reason))
