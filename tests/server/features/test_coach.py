import asyncio

from hopstar_client import Client
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move


async def test_master_plays_and_a_hint_is_a_legal_move_with_its_path(server):
    async with Client(server.url, patience=100) as client:
        room = await client.create("diamond", ["cpu:master", "me"], cpu_pace_ms=0)
        await room.wait_for(lambda: room.my_turn)
        hint = await room.hint()
        await room.move(hint.move)
        assert (hint.ply, hint.path) == (1, room.state.last.path)


async def test_a_review_finds_a_move_that_went_backwards_and_the_table_shares_it(server):
    async with Client(server.url, patience=100) as ann, Client(server.url, patience=100) as ben:
        room = await ann.create("diamond", ["me", "me"], {"preset": "ten"})
        state = new_game("diamond", {"preset": "ten"})
        for ply in range(12):
            move = choose_move(state, "strong", seed=1)
            if ply == 8:
                move = max(state.legal_moves(), key=lambda m: state.play(m).facts()["distances"][0])
            await room.move(move)
            state = state.play(move)
        await room.resign()
        first, second = await asyncio.gather(room.review(), (await ben.watch(room.code)).review())
    assert (first.to_go, first.seats) == (second.to_go, second.seats)
    assert [len(after) for after in first.to_go] == [2] * 12
    assert 8 in [lesson.ply for lesson in first.seats[0].lessons]


async def test_a_connection_is_answered_while_its_hint_is_worked_out(start_server, open_wire):
    ann = await open_wire(start_server("--limit", "coach_seconds_per_hour=0.5"))
    room = (await ann.ok("create", game="scorpion", seats=["me", "cpu:easy"]))["room"]
    hint = await ann.send("hint", room=room)
    pong = await ann.ok("ping")
    assert ann.received.index(pong) < ann.received.index(await ann.reply(hint))

    refused = await ann.ask("hint", room=room)
    assert (refused["code"], refused["reason"]) == ("rate_limited", "coach")
    await ann.ok("move", room=room, ply=0, move="e2e4")
    await ann.until("moved", seat=1)
