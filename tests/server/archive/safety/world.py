"""A club, a table or a tournament with people around it, for trying what one of them may do."""

from tests.server.archive.clubbing import add_cards, admit, new_club
from tests.server.archive.tournament_play import Event

_IN_THE_CLUB = "Member", "Child", "Organiser"


class World:
    """`actor` has the `role`, and the others are there only for that to mean something."""

    room = club = event = None

    def __init__(self, connect, desk, invitation, role, on):
        self.desk, self.invitation, self.role, self.on = desk, invitation, role, on
        self._connect = connect

    async def person(self, name):
        wire = await self._connect(name=name)
        if self.role == "Uninvited":
            await wire.ok("redeem", code=self.invitation)
        return wire

    async def build(self, status):
        """`status` is that which the table or the tournament is brought to."""
        self.host, self.player, self.other = [await self.person(n) for n in ("Ho", "Pia", "Otto")]
        known = {"Player": self.player, "Host": self.host, "Banned": self.host}
        self.actor = known.get(self.role) or await self._newcomer()
        if "club" in self.on or self.role in _IN_THE_CLUB:
            await self._make_club()
        if "tournament" in self.on:
            await self._make_tournament(status)
        elif "table" in self.on:
            await self._make_table(status)
        if self.role == "Banned":
            await self.desk.ok("ban", player=self.actor.player, days=1, reason="A test")
            await self.actor.closed()
            self.actor = await self._connect(token=self.actor.token)

    async def bring_visitor(self):
        """One for each request, as the server soon closes a connection that sends no `hello`."""
        self.actor = await self._connect(hello=False)
        self.actor.player, self.actor.token = "nobody", None

    async def _newcomer(self):
        token = {"token": self.desk.secret} if self.role == "Operator" else {}
        return await self._connect(name="Act", **token)

    async def _make_club(self):
        self.teacher = await self.person("Tess")
        self.club = club = await new_club(self.teacher, joining="open", chat="text")
        self.pupil, card = await add_cards(self.teacher, club, "はると", "ゆい")
        for wire in (self.host, self.player, self.other) if "club" in self.on else ():
            await admit(self.teacher, club, wire)
        if self.role == "Child":
            self.actor = await self._connect(link=card["code"])
        elif self.role in ("Member", "Removed"):
            await admit(self.teacher, club, self.actor)
        elif self.role in ("Organiser", "Banned"):
            await admit(self.teacher, club, self.actor, role="organiser")
        if self.role == "Removed":
            await self.teacher.ok("club_remove", club=club, player=self.actor.player)
            self.actor = await self._connect(token=self.actor.token, name="Act")

    async def _make_table(self, status):
        own = {"club": self.club} if "club" in self.on else {}
        made = await self.host.ok("create", game="nim357", seats=["open"] * 2, hints=True, **own)
        self.room = made["room"]
        await self._seat(status)
        if "locked" in self.on:
            await self.host.ok("configure", room=self.room, locked=True)

    async def _make_tournament(self, status):
        own = {"club": self.club} if "club" in self.on else {}
        organiser, players = self.teacher if own else self.host, [self.player, self.other]
        self.event = event = await Event.create(organiser, players, game="nim357", rounds=3, **own)
        if self.role == "Removed" and not own and "table" not in self.on:
            await event.ok("join", self.actor)
            await event.ok("leave", player=self.actor.player)
        if "table" in self.on:
            (table,) = (await event.start())["tables"]
            self.room = table["room"]
            if table["players"][0] != self.player.player:
                self.player, self.other = self.other, self.player
                self.actor = self.player if self.role == "Player" else self.actor
            await self._seat(status)
        elif status != "waiting":
            self.room = (await event.start())["tables"][0]["room"]
            await event.ok("finish_round", round=1)
            await event.results()

    async def _seat(self, status):
        await self.player.ok("join", room=self.room)
        if status != "waiting":
            await self.other.ok("join", room=self.room)
            await self.other.ok("propose", room=self.room, kind="draw")
        if status == "ended":
            await self.other.ok("resign", room=self.room)
        if self.role == "Removed" and "club" not in self.on:
            await self.host.ok("remove", room=self.room, player=self.actor.player)
