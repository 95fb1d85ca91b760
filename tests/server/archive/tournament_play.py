"""Tournaments over the wire, whose games end by resigning."""

from tests.support.waiting import eventually


class Event:
    """A tournament, as its organiser drives it."""

    def __init__(self, organiser, code, players):
        self.organiser, self.code, self.players = organiser, code, list(players)

    @classmethod
    async def create(cls, organiser, players=(), **fields):
        usual = {"game": "diamond", "system": "swiss", "table_size": 2, "auto_rounds": False}
        made = await organiser.ok("tournament_create", **usual | fields)
        event = cls(organiser, made["tournament"], players)
        for wire in () if "club" in fields else players:
            await event.ok("join", wire)
        return event

    async def ask(self, what, wire=None, **fields):
        type = f"tournament_{what}" if what else "tournament"
        return await (wire or self.organiser).ask(type, tournament=self.code, **fields)

    async def ok(self, what, wire=None, **fields):
        reply = await self.ask(what, wire, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def view(self, wire=None, **fields):
        return await self.ok("", wire, **fields)

    async def until(self, holds=lambda view: True, **expected):
        async def found():
            view = await self.ask("")
            return (
                view["type"] == "ok" and expected.items() <= view.items() and holds(view) and view
            )

        return await eventually(found)

    async def start(self, round=1):
        await self.ok("start", round=round)
        return await self.view()

    def at(self, table):
        """A table's people, the best first: an earlier one in `players` always wins."""
        return [wire for wire in self.players if wire.player in table["players"]]

    async def sit(self, table):
        for wire in self.at(table):
            await wire.ok("join", room=table["room"])

    async def play(self, table):
        await self.sit(table)
        people = self.at(table)
        for wire in reversed(people if None in table["players"] else people[1:]):
            await wire.ok("resign", room=table["room"])

    async def play_round(self):
        view = await self.view()
        for table in view["tables"]:
            await self.play(table)
        return await self.results()

    async def results(self):
        return await self.until(lambda view: all(table["places"] for table in view["tables"]))


def column(view, name):
    return {row["player"]: row[name] for row in view["standings"]}


def seated(view):
    return {player for table in view["tables"] for player in table["players"] if player}


def ids(*wires):
    return {wire.player for wire in wires}


async def called_to(wire, room):
    """Wait until the player's access names this table, or with None no table."""

    def is_called():
        entered = wire.all("access")[-1]["access"].get("tournaments", ())
        return [one["room"] for one in entered] == [room]

    await eventually(lambda: wire.all("access") and is_called())
