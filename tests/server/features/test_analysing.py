from hopstar_client import Client
from hopstar_engine import new_game
from hopstar_engine.analysis import best_lines
from tests.support.children import cpu_worker, frozen
from tests.support.waiting import eventually

TEN = {"game": "diamond", "options": {"preset": "ten"}}
START = new_game("diamond", TEN["options"])
POSITIONS = [START.play(move).position for move in START.legal_moves()]


async def warmed(server):
    """The worker compiles at low priority, which takes long on a busy machine."""
    async with Client(server.url, patience=200) as client:
        room = await client.create("diamond", ["cpu:master", "me"], cpu_pace_ms=0)
        await room.wait_for(lambda: room.my_turn)
    return server


async def test_a_position_is_searched_once_and_only_the_first_to_ask_pays(start_server, open_wire):
    server = await warmed(start_server("--cpu-workers=1", "--limit=analyses_per_minute=1"))
    ann, ben = await open_wire(server), await open_wire(server, "json")
    lines = (await ann.ok("analyse", **TEN))["lines"]
    assert [(line["move"], tuple(line["to_go"])) for line in lines] == [
        (line.move, line.to_go) for line in best_lines(START)
    ]
    refused = await ann.ask("analyse", **TEN, position=POSITIONS[0])
    assert (refused["code"], refused["reason"]) == ("rate_limited", "coach")
    assert refused["retry_after_ms"] > 0

    with frozen([cpu_worker(server)]):
        assert (await ben.ok("analyse", **TEN, position=START.position))["lines"] == lines
        assert (await ann.ok("analyse", **TEN))["lines"] == lines
    await ben.ok("analyse", **TEN, position=POSITIONS[0])


async def test_a_cpu_moves_before_a_queue_of_analyses_has_ended(start_server, open_wire):
    server = await warmed(start_server("--cpu-workers=1", "--limit=coach_requests_at_once=6"))
    ann, ben, cat = [await open_wire(server) for _ in range(3)]
    positions = iter(POSITIONS)
    with frozen([cpu_worker(server)]):
        asked = [
            (wire, await wire.send("analyse", **TEN, position=next(positions)))
            for wire in (ann, ann, ann, ben, ben, ben, cat)
        ]
        # One of the seven is refused, which shows that the other six are queued.
        [refused] = await eventually(lambda: ann.all("error") + ben.all("error") + cat.all("error"))
        assert (refused["code"], refused["reason"]) == ("rate_limited", "coach")
        await ben.ok("create", game="nim357", seats=["cpu:easy", "me"], cpu_pace_ms=0)
    moved = await ben.until("moved")
    replies = [await ben.reply(request) for wire, request in asked if wire is ben]
    assert ben.received.index(moved) < max(map(ben.received.index, replies))


async def test_what_cannot_be_analysed_is_refused_with_the_cause(server, open_wire):
    ann = await open_wire(server)
    refused = await ann.ask("analyse", game="scorpion")
    assert (refused["code"], refused["reason"]) == ("not_allowed", "no_analysis")
    two_kings = START.position.replace(".", "A", 1)
    for request in "analyse", "preview":
        refused = await ann.ask(request, **TEN, position=two_kings)
        wanted = {"code": "bad_request", "reason": "king_count", "seat": 0, "wanted": 1}
        assert refused.items() >= (wanted | {"at": ["a1", "m1"]}).items()
    assert (await ann.ok("analyse", **TEN, position=START.settle().position))["lines"] == []
