"""The people and the room of one scene of a sample."""

from itertools import count
from random import Random

from tests.compatibility.samples import without
from tests.support.wire import Wire

NAMES = {"ann": "Ann", "ben": 'ベン "B"', "cho": "Cho", "dai": "Dai"}


def token_of(who):
    return f"sample-token-{who}"


class Scene:
    """One room, and the requests that changed it. `notes` are for the tests to act on."""

    def __init__(self, server, name):
        self.server, self.name = server, name
        self.code = None
        self.wires, self.requests, self.notes = {}, [], {}
        self._numbers = count()
        self._chance = Random(name)

    async def wire(self, who):
        if who not in self.wires:
            self.wires[who] = await Wire.open(self.server.ws_url)
            await self.wires[who].hello(token=token_of(who), name=NAMES[who], bot=who == "cho")
        return self.wires[who]

    async def do(self, who, type, **fields):
        request = {"type": type, "id": f"{self.name}{next(self._numbers)}", **fields}
        if type not in ("create", "match"):
            request["room"] = self.code
        reply = await (await self.wire(who)).ok(**request)
        self.code = self.code or reply["room"]
        self.requests.append([token_of(who), request, without(reply, "id")])
        return reply

    async def begin(self, game, **fields):
        await self.do("ann", "create", game=game, seats=["me", "open"], **fields)
        await self.do("ben", "join")

    async def move(self, *people):
        for who in people:
            legal = await self.wires[who].ok("legal", room=self.code)
            await self.do(who, "move", ply=legal["ply"], move=self._chance.choice(legal["moves"]))

    async def answer(self, who, accept):
        await self.wires[who].ok("ping")
        offer = self.wires[who].all("offered")[-1]["offer"]["id"]
        await self.do(who, "answer", offer=offer, accept=accept)

    async def close(self):
        for wire in self.wires.values():
            await wire.close()
