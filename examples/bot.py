"""A bot. Run it as `python bot.py LINK`, or as `python bot.py SERVER ROOM_CODE`."""

import asyncio
import sys

from hopstar_client import Client, Refusal
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move


async def main(server: str, invitation: str) -> None:
    async with Client(server, name="Hopper", bot=True) as client:
        room = await client.join(invitation)
        async for state in room.turns():
            game = new_game(state.game, state.options, state.position)
            try:
                await room.move(choose_move(game, "normal"), at=state)
            except Refusal as refusal:
                # A takeback, a clock or a resignation may come while it thinks.
                if refusal.code not in ("stale", "not_your_turn"):
                    raise
        print("Places:", room.state.places)


if len(sys.argv) not in (2, 3):
    sys.exit(__doc__)
asyncio.run(main(sys.argv[1], sys.argv[-1]))
