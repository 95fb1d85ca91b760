import asyncio
import itertools
import time
from types import SimpleNamespace

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_server.limits import Limits
from hopstar_server.node.workers.jobs import Jobs
from hopstar_server.node.workers.replaying import replay
from hopstar_server.room.moves import MoveList


async def test_the_loop_goes_on_while_a_long_game_is_replayed(monkeypatch):
    start = state = new_game("diamond")
    moves = MoveList()
    for _ in range(60):
        move = choose_move(state, "easy", seed=1)
        moves, state = moves.then(state.turn, move, False), state.play(move)
    ticks = itertools.count(step=0.001)
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))

    room = SimpleNamespace(moves=moves, ended=None, start=lambda: start)
    replaying = asyncio.create_task(replay(room, Jobs(Limits(), asyncio.create_task)))
    left = set()
    while not replaying.done():
        await asyncio.sleep(0)
        left.add(len(moves.unplayed()))
    assert (len(left) > 10, min(left)) == (True, 0)
    assert moves.state(None) == state
