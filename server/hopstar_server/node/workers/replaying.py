"""Replaying a long game on a node that is new to it, a little in each turn of the event loop.

That can take seconds, and happens when the rules are first needed. It is not left to a worker, as
a player's move would then wait behind other people's imports.
"""

import time
from contextlib import suppress

from hopstar_engine import IllegalMove
from hopstar_server.node.workers.jobs import Jobs
from hopstar_server.room.state import Room

_FEW_MOVES = 40
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.001, 0.01


async def replay(room: Room, jobs: Jobs) -> None:
    """After this, `room.game()` is quick."""
    unplayed = room.moves.unplayed()
    if len(unplayed) <= _FEW_MOVES or room.ended:
        return
    # An ordinary game fits in the first slice, and waits for nothing.
    pause_at = time.perf_counter() + _LONGEST_SECONDS
    # `room.game()` knows what to do about a move that today's rules refuse.
    with suppress(IllegalMove):
        for moves in reversed(unplayed):
            moves.state(room.start)
            if (paused := time.perf_counter()) > pause_at:
                await jobs.take_turn()
                # A busy loop has longer turns, and the slices must grow with them to get on.
                now = time.perf_counter()
                pause_at = now + min(max((now - paused) / 4, _SHORTEST_SECONDS), _LONGEST_SECONDS)
