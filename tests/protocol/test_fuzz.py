"""Seeded runs of spoiled requests, through the decoder and through a real connection."""

from collections import Counter
from random import Random

import pytest

from hopstar_engine.games import GAMES
from hopstar_protocol import Refusal
from hopstar_protocol.encoding import ENCODINGS, read_request
from tests.protocol import samples
from tests.support.turns import take_turn
from tests.support.waiting import eventually

both_encodings = pytest.mark.parametrize("encoding", ["json", "msgpack"])


async def one_move_of(wire, game):
    room = (await wire.ok("create", game=game, seats=["me", "me"]))["room"]
    move = (await take_turn(wire, room))["move"]
    exported = await wire.ok("export", room=room)
    position, record = exported["frames"][0]["position"], exported["record"].encode()
    return {"name": game, "move": move, "position": position, "record": record}


@both_encodings
def test_the_decoder_gives_a_request_or_a_refusal_that_can_be_sent(encoding):
    random, codec, outcomes = Random(1), ENCODINGS[f"hopstar.v1.{encoding}"], Counter()
    for request in samples.requests("K7MQ2XW9BD") * 400:
        try:
            codec.encode(read_request(codec.decode(samples.spoiled(request, encoding, random))))
            outcomes["read"] += 1
        except Refusal as refusal:
            codec.encode(refusal.to_error(None))
            outcomes[refusal.code] += 1
    assert outcomes.keys() == {"read", "bad_request"}
    assert min(outcomes.values()) > 1000


@both_encodings
@pytest.mark.timeout(400)
async def test_every_spoiled_request_gets_exactly_one_reply(start_server, open_wire, encoding):
    server, random = start_server("--no-rate-limits", "--cpu-workers=1"), Random(2)
    wire = await open_wire(server, encoding)
    games = [await one_move_of(wire, game) for game in GAMES]

    def replies():
        return len(wire.all("ok")) + len(wire.all("error"))

    asked = replies()
    for round_number, game in enumerate(games * 8):
        await wire.hello(token=wire.token)
        seats = "me", random.choice(("me", "open"))
        room = (await wire.ok("create", game=game["name"], seats=seats))["room"]
        batch = samples.requests(room, **game) * 2
        random.shuffle(batch)
        # A hello may change the player, after which the rest would only be refused.
        batch.sort(key=lambda request: request["type"] == "hello")
        for number, request in enumerate(batch):
            data = samples.spoiled(request | {"id": f"{round_number} {number}"}, encoding, random)
            await wire.socket.send(data, text=encoding == "json")
        await wire.ok("ping")
        asked += len(batch) + 3

    await eventually(lambda: replies() >= asked, timeout=300)
    assert replies() == asked
    codes = Counter(error["code"] for error in wire.all("error"))
    assert "internal" not in codes, server.output()
    assert codes.keys() >= {"bad_request", "unknown_room", "illegal_move", "bad_record"}
    assert "Traceback" not in server.output()
