import asyncio
import re
import sys

import pytest

from hopstar_client.addresses import DEFAULT_SERVER
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from tests.support.paths import ROOT
from tests.support.process import Process
from tests.support.waiting import PATIENCE

BOT = ROOT / "examples" / "bot.py"
MANUAL = (ROOT / "docs/clients/client.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
PROGRAMS = [block for block in BLOCKS if "asyncio.run" in block]


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: str(PROGRAMS.index(program)))
def test_a_program_in_the_manual_prints_what_its_comments_say(program, server, capsys):
    promised = re.findall(r"print\(.*  # (.*)", program)
    exec(program.replace(DEFAULT_SERVER, server.url), {})
    assert capsys.readouterr().out.splitlines()[-len(promised) :] == promised


def test_the_rest_of_the_manual_quotes_the_bot():
    (quoted,) = set(BLOCKS) - set(PROGRAMS)
    assert quoted in BOT.read_text(encoding="utf-8")


@pytest.mark.parametrize("by", ["link", "code"])
async def test_the_bot_takes_a_seat_with_its_label_and_plays_to_the_end(connect, server, by):
    room = await (await connect()).create("diamond", ["me", "open"], {"preset": "ten"})
    arguments = [room.link] if by == "link" else [server.url, room.code]
    with Process([sys.executable, str(BOT), *arguments]) as bot:
        async for state in room.turns():
            game = new_game(state.game, state.options, state.position)
            await room.move(choose_move(game, "easy", seed=state.ply))
        assert await asyncio.to_thread(bot.wait) == 0, bot.output()
    assert bot.output() == f"Places: {room.state.places}\n"
    assert (room.state.seats[1].name, room.state.seats[1].bot) == ("Hopper", True)


def test_the_bot_says_how_to_run_it():
    with Process([sys.executable, str(BOT)]) as bot:
        assert bot.wait() == 1
    assert bot.output().startswith("A bot. Run it as")


async def test_the_bot_plays_on_after_a_takeback_while_it_thinks(connect, server):
    room = await (await connect()).create("diamond", ["me", "open"])
    with Process([sys.executable, str(BOT), server.url, room.code]):
        await asyncio.wait_for(room.wait_for(lambda: room.my_turn), PATIENCE)
        for _ in range(3):
            await room.move("n1-l6")
            await room.propose("takeback")
            assert (room.state.ply, room.state.offer) == (0, None)
        await room.move("n1-l6")
        await asyncio.wait_for(room.wait_for(lambda: room.state.ply == 2), PATIENCE)
