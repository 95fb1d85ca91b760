"""One player's connection to a Hopstar server, and the requests that need no room."""

import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from ssl import SSLContext
from typing import Literal, Self, TypeVar

from hopstar_client.account import Account
from hopstar_client.addresses import DEFAULT_SERVER, Invitation, read_server
from hopstar_client.channel import Push
from hopstar_client.connection import Connection, Dialling, logger
from hopstar_client.decoding import CODECS, Preview
from hopstar_client.feed import Feed
from hopstar_client.mirror import Mirror
from hopstar_client.paging import pages
from hopstar_client.ratings import Ratings
from hopstar_client.room import Room
from hopstar_client.subscription import Subscription
from hopstar_client.tournaments import Tournament
from hopstar_protocol import history, replies, requests
from hopstar_protocol.clubs import ClubChanged
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import Snapshot
from hopstar_protocol.notices import AccessChanged, Beat, Listings
from hopstar_protocol.tournaments import TournamentChanged, TournamentCreate, TournamentCreateOk
from hopstar_protocol.values import Access, ChatMode, Color, Pace, Status, TimeControl

Value = TypeVar("Value")
Options = Mapping[str, str | int | bool]


class Client:
    """Use it as `async with Client(address) as client`. It reconnects and resumes by itself.

    Several addresses are nodes of one service, tried in turn. `token` is the secret that is the
    player; a new one is made if none is given. A socket is pinged after `heartbeat` seconds of
    silence, and replaced after as long again. A request is repeated for `patience` seconds.

    `link` is a code from another client's `account`, which makes this token a device of the same
    player. `device` is what this one is called in their list.
    """

    def __init__(
        self,
        *addresses: str,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        encoding: Literal["msgpack", "json"] = "msgpack",
        heartbeat: float = 2.0,
        patience: float = 30.0,
        ssl: SSLContext | None = None,
        link: str | None = None,
        device: str | None = None,
    ) -> None:
        if encoding not in CODECS:
            raise ValueError(f"`encoding` must be {' or '.join(CODECS)}, not {encoding!r}.")
        if not (heartbeat > 0 and patience > 0):
            raise ValueError("`heartbeat` and `patience` must be more than 0 seconds.")
        servers = [read_server(address) for address in addresses] or [DEFAULT_SERVER]
        self.token = secrets.token_urlsafe(24) if token is None else token
        self.listings: Listings | None = None
        self._connection = Connection(
            Dialling(servers, CODECS[encoding], heartbeat, patience, ssl),
            {"token": self.token, "name": name, "bot": bot, "link": link, "device": device},
            self._deliver,
            self._connection_changed,
        )
        self.account = Account(self._connection)
        self.ratings = Ratings(self._connection)
        self._watched: dict[str, tuple[Room, Mirror]] = {}
        self._told: tuple[replies.HelloOk, Access] | None = None
        self._feed: Feed[None] = Feed()
        self._lobby = Subscription(self._renew_lobby, logger.warning)

    async def __aenter__(self) -> Self:
        return await self.connect()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def connect(self) -> Self:
        """Make the first connection, or raise `ConnectionError`."""
        await self._connection.open()
        return self

    async def close(self) -> None:
        await self._connection.close()

    @property
    def player(self) -> str:
        """The player's public id, as seats and chat show it."""
        return self._connection.welcome.player

    @property
    def access(self) -> Access:
        """The player's clubs and tournaments, and what they may not do."""
        welcome = self._connection.welcome
        if self._told and self._told[0] is welcome:
            return self._told[1]
        return welcome.access or Access()

    @property
    def connected(self) -> bool:
        return self._connection.channel is not None

    @property
    def server(self) -> str:
        """The address of the node in use, or last used."""
        return self._connection.server

    async def wait_for(self, condition: Callable[[], Value | None]) -> Value:
        """The first true value of `condition`, tried when any of this client's fields changes."""
        return await self._feed.wait_for(condition)

    async def rename(self, name: str) -> None:
        """Change the name. A seat takes it when it is next joined."""
        await self._connection.greet_again(name=name)
        self._connection.identity["name"] = name

    async def ping(self) -> int:
        """The server's clock, in milliseconds."""
        reply = await self._connection.ask(requests.Ping, replies.PingOk)
        self._connection.set_clock(reply.now)
        return reply.now

    async def create(
        self,
        game: str,
        seats: Sequence[str],
        options: Options | None = None,
        *,
        position: str | None = None,
        colors: Sequence[Color] | None = None,
        random_first: bool = False,
        public: bool = False,
        chat: ChatMode | None = None,
        cover_after_ms: int | None = 30_000,
        clock: TimeControl | None = None,
        cpu_pace_ms: int | None = None,
        hints: bool = False,
        moves: Sequence[str] | None = None,
        pace: Pace = "live",
        cover_turns: int | None = None,
        club: str | None = None,
        rated: bool = False,
    ) -> Room:
        """Open a room as its host. Each seat is `"me"`, `"open"` or `"cpu:LEVEL"`.

        A seat `"player:ID"` challenges a past opponent.

        To play on from the middle of a game, give its first `position` and its `moves` so far.
        """
        reply = await self._connection.ask(
            requests.Create,
            replies.CreateOk,
            game=game,
            seats=seats,
            options=dict(options or {}),
            position=position,
            colors=colors,
            random_first=random_first,
            public=public,
            chat=chat,
            cover_after_ms=cover_after_ms,
            clock=clock,
            cpu_pace_ms=cpu_pace_ms,
            hints=hints,
            moves=moves,
            pace=pace,
            cover_turns=cover_turns,
            club=club,
            rated=rated,
        )
        return await self._find(reply.room)

    async def join(self, room: str, seat: int | None = None, key: str | None = None) -> Room:
        """Take a seat, or return to one, by a room's code or link."""
        invitation = Invitation.read(room)
        reply = await self._connection.ask(
            requests.Join,
            replies.JoinOk,
            room=invitation.room,
            seat=seat,
            key=key or invitation.key,
        )
        return await self._find(reply.room)

    async def match(
        self, game: str, options: Options | None = None, *, rated: bool = False
    ) -> Room:
        """Sit down with others who want the same game."""
        reply = await self._connection.ask(
            requests.Match, replies.JoinOk, game=game, options=dict(options or {}), rated=rated
        )
        return await self._find(reply.room)

    async def watch(self, room: str) -> Room:
        """Follow a room by its code or link, without taking a seat."""
        return await self._find(Invitation.read(room).room)

    async def create_tournament(
        self, game: str, system: str, table_size: int, **terms: object
    ) -> Tournament:
        """Make a tournament, as its organiser. `terms` are the request's other fields."""
        fields = {"game": game, "system": system, "table_size": table_size, **terms}
        reply = await self._connection.ask(TournamentCreate, TournamentCreateOk, **fields)
        return self.tournament(reply.tournament)

    def tournament(self, code: str) -> Tournament:
        return Tournament(self, self._connection, code)

    async def games(
        self,
        *,
        status: Status | None = None,
        game: str | None = None,
        opponent: str | None = None,
        result: Literal["win", "draw", "loss"] | None = None,
        current: bool = False,
    ) -> AsyncIterator[history.GameSummary]:
        """The player's games, newest first, fetched a page at a time.

        `current` gives instead those that need attention, the most urgent first.
        """
        wanted = {"status": status, "game": game, "opponent": opponent, "result": result}
        async for page in pages(
            self._connection, history.Games, history.GamesOk, current=current, **wanted
        ):
            for summary in page.games:
                yield summary

    async def opponents(self) -> tuple[history.Opponent, ...]:
        """The player's record against each opponent, the latest first."""
        return (await self._connection.ask(history.Opponents, history.OpponentsOk)).opponents

    async def put_away(self, room: str) -> None:
        """Take a game out of the current ones, until something happens in it."""
        await self._connection.ask(history.PutAway, replies.Ok, room=Invitation.read(room).room)

    async def lobby(self, page: int | None = 0) -> replies.LobbyOk:
        """A page of public rooms. `listings` then follows it, until `page` is None."""
        self._lobby.pause()
        before = self.listings
        reply = await self._connection.ask(requests.Lobby, replies.LobbyOk, page=page)
        self._listed(page, reply, before)
        return reply

    async def preview(
        self,
        game: str,
        options: Options | None = None,
        *,
        position: str | None = None,
        moves: Sequence[str] | None = None,
    ) -> Preview:
        """The board, and what some moves lead to, with no room."""
        return await self._connection.ask(
            requests.Preview,
            Preview,
            game=game,
            options=dict(options or {}),
            position=position,
            moves=moves,
        )

    async def import_record(self, record: bytes | str) -> replies.RecordOk:
        """Read a game from its text record, or from the bytes of that file."""
        data = record.encode() if isinstance(record, str) else record
        return await self._connection.ask(requests.Import, replies.RecordOk, data=data)

    async def qr(self, text: str) -> tuple[str, ...]:
        """A QR code, as a string of 0 and 1 for each row."""
        return (await self._connection.ask(requests.Qr, replies.QrOk, text=text)).rows

    async def _find(self, code: str) -> Room:
        if code not in self._watched:
            await self._connection.ask(requests.Watch, replies.Ok, room=code)
        if code not in self._watched:
            raise Refusal("unreadable_room", "The room has closed, or needs a newer client.")
        return self._watched[code][0]

    def _deliver(self, message: Push) -> None:
        if isinstance(message, Listings):
            self.listings = message
            self._feed.wake()
        elif isinstance(message, AccessChanged):
            self._told = self._connection.welcome, message.access
            self._feed.wake()
        elif isinstance(message, Beat | ClubChanged | TournamentChanged):
            return
        elif watched := self._watched.get(message.room or ""):
            watched[1].receive(message)
        elif isinstance(message, Snapshot):
            code = message.room
            mirror = Mirror(self._connection, message, lambda: self._watched.pop(code))
            self._watched[code] = Room(self._connection, mirror, self._find), mirror

    def _connection_changed(self) -> None:
        self._connection.room = next(reversed(self._watched), None)
        mirrors = [mirror for _, mirror in self._watched.values()]
        for subscription in (*(mirror.subscription for mirror in mirrors), self._lobby):
            if self.connected:
                subscription.renew()
            else:
                subscription.pause()
        self._feed.wake()
        if not self._connection.active:
            ending = ConnectionError("The client is closed.")
            self._feed.finish(ending)
            for mirror in mirrors:
                mirror.finish(ending)

    async def _renew_lobby(self) -> None:
        if before := self.listings:
            page = before.page
            reply = await self._connection.ask_once(requests.Lobby, replies.LobbyOk, page=page)
            self._listed(page, reply, before)

    def _listed(self, page: int | None, reply: replies.LobbyOk, before: Listings | None) -> None:
        # A notice that came with the reply has been handled already, and is the newer.
        if page is None:
            self.listings = None
        elif self.listings is before or not self.listings or self.listings.page != page:
            self.listings = Listings(page, reply.rooms, reply.pages)
        self._feed.wake()
