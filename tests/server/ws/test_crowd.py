"""A crowd is told of a move after the players, and still in order."""

import asyncio

from hopstar_engine import new_game


async def test_each_of_a_crowd_has_every_event_once_and_in_order(server, open_wire):
    ann = await open_wire(server)
    room = (await ann.ok("create", game="nim357", seats=["me", "me"]))["room"]
    crowd = [await open_wire(server) for _ in range(40)]
    for wire in crowd:
        await wire.ok("watch", room=room)

    async def keep_watching_afresh():
        while not crowd[0].all("ended"):
            await crowd[0].ok("watch", room=room)

    async def play():
        state, ply = new_game("nim357"), 0
        while state.turn is not None:
            move = max(state.legal_moves(), key=lambda move: len(state.play(move).legal_moves()))
            await ann.send("move", room=room, ply=ply, move=move)
            state, ply = state.play(move), ply + 1
        return ply

    plies, _ = await asyncio.gather(play(), keep_watching_afresh())
    assert plies > 10
    for wire in crowd:
        await wire.until("ended")
        assert [event["ply"] for event in wire.all("moved")] == list(range(plies))
        seqs = [message["seq"] for message in wire.received if "seq" in message]
        assert seqs == sorted(seqs)
