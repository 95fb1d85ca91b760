"""A client that resumes as the protocol says, and checks all that it is told."""

import asyncio
import itertools
from dataclasses import dataclass, field

from hopstar_client.folding import fold
from hopstar_protocol import events, notices, replies, requests
from hopstar_protocol.errors import Refusal
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.store.contract import Unavailable
from hopstar_server.ws.client import Client
from hopstar_server.ws.handlers import HANDLERS

_ALWAYS_LOGGED = (
    requests.Create,
    requests.Move,
    requests.Resign,
    requests.Propose,
    requests.Leave,
    requests.Start,
    requests.Handover,
)


@dataclass
class Asked:
    """A request, with the failovers before it, and the `ok` of its effect once that is known."""

    request: requests.Request
    failovers: int
    replies: list = field(default_factory=list)
    ok: object = None


class Link:
    """Once cut it carries nothing, but the node still finishes the request in hand."""

    def __init__(self, guest, node):
        self.node = node
        self.open = True
        self.to_watch = list(guest.views)
        self.wanted = asyncio.Event()
        self.client = Client(node, Quotas(node.context.limits), self.post, "", None)
        self.client.identity = guest.who
        self._guest = guest

    def post(self, outgoing, urgent=True):
        if self.open:
            self._guest.hear(outgoing.message)


class Guest:
    def __init__(self, name, world):
        self.who = Identity(f"the token of {name}", name)
        self.views = {}
        self.presence = {}
        self.chat = []
        self.asked = []
        self.unanswered = []
        self.link = None
        self._world = world
        self._require = world.ledger.require
        self._ids = map(str, itertools.count())

    def connect(self, node):
        self.disconnect()
        self.link = Link(self, node)
        self._world.spawn(self._converse(self.link))

    def disconnect(self):
        if self.link:
            self.link.open = False
            self.link.wanted.set()
            self.link = None

    def ask(self, kind, /, **fields):
        self.asked.append(Asked(kind(id=next(self._ids), **fields), self._world.backend.failovers))
        return self.repeat(self.asked[-1])

    def repeat(self, asked):
        self.unanswered.append(asked)
        if self.link:
            self.link.wanted.set()
        return asked

    def hear(self, message):
        match message:
            case events.Event():
                self._hear_event(message)
            case notices.Presence():
                self.presence[message.room] = message
            case notices.Chat():
                self.chat += message.lines
            case notices.Closed():
                self._require(self._world.backend.failovers, "a room was closed")
                del self.views[message.room]

    def _hear_event(self, event):
        ledger, view = self._world.ledger, self.views.get(event.room)
        commit = ledger.commits.get(event.mark)
        if not self._require(commit, "a watcher was told of an event that was not committed"):
            return
        if isinstance(event, events.Snapshot):
            forward = view is None or view.seq <= event.seq or self._world.backend.failovers
            self._require(forward, "a watcher was taken backwards")
            view = event
        else:
            follows = view and view.mark == commit.before
            self._require(follows, "a watcher missed an event or got it twice")
            if not follows or isinstance(event, events.Undone):
                return
            view = fold(view, event)
        self.views[event.room] = view
        self._require(view == ledger.snapshot(view.room, view.mark), "a view is not the log's")

    async def _converse(self, link):
        while link.open:
            try:
                if link.to_watch:
                    await self._watch_again(link)
                elif self.unanswered:
                    await self._send(link, self.unanswered[0])
                else:
                    link.wanted.clear()
                    await link.wanted.wait()
            except Unavailable:
                await asyncio.sleep(0.3)
        link.client.unwatch_all()

    async def _watch_again(self, link):
        if view := self.views.get(link.to_watch[0]):
            watch = requests.Watch(id="again", room=view.room, after=view.seq, mark=view.mark)
            if isinstance(await self._exchange(link, watch), Refusal) and link.open:
                self.views.pop(view.room, None)
        del link.to_watch[0]

    async def _send(self, link, asked):
        ledger, key = self._world.ledger, self.who.request_key(asked.request)
        had_effect = key in ledger.keys
        reply = await self._exchange(link, asked.request)
        if not link.open:
            return
        del self.unanswered[0]
        asked.replies.append(reply)
        refused = isinstance(reply, Refusal)
        if not refused and isinstance(asked.request, _ALWAYS_LOGGED):
            self._require(key in ledger.keys, "an ok is not in the log")
        if key in ledger.keys and asked.failovers == self._world.backend.failovers:
            self._require(len(ledger.keys[key]) == 1, "a request took effect in two rooms")
            self._require(not (refused and had_effect), "a request that took effect was refused")
            if not refused:
                asked.ok = asked.ok or reply
                self._require(reply == asked.ok, "a repeated request got another ok")

    async def _exchange(self, link, request):
        try:
            return await HANDLERS[type(request)](link.client, request) or replies.Ok(request.id)
        except Unavailable:
            raise
        except Refusal as refusal:
            explained = refusal.code != "unknown_room" or self._world.backend.failovers
            self._require(explained, "a room that exists was unknown")
            return refusal
