"""A game against a CPU, played for the person in the browser from another connection."""

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move


async def play(client, code, rounds=None):
    """Play seat 0 well: to the end, or so many rounds and then resign."""
    room = await client.join(code)
    while room.state.status != "ended":
        if room.state.ply // 2 == rounds:
            await room.resign()
            return
        state = new_game("diamond", room.state.options, room.state.position)
        await room.move(choose_move(state, "strong", seed=1))
        await room.wait_for(lambda: room.state.turn in (0, None))
        if room.state.turn is None:
            await room.wait_for(lambda: room.state.status == "ended")
