"""`hopstar games`, in a pipe and in a real terminal."""

import asyncio
import os
import pty
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

from hopstar_client.terminal.token_file import load_token
from hopstar_protocol.values import TimeControl
from tests.support.ports import free_port
from tests.support.server import ServerProcess, environment
from tests.support.waiting import PATIENCE, eventually, eventually_sync


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess("--data", tmp_path_factory.mktemp("data"), "--no-rate-limits") as node:
        yield node


class Games:
    def __init__(self, server, token_file):
        self.token = load_token(token_file)
        self._command = [sys.executable, "-m", "hopstar_server", "games"]
        settings = {"HOPSTAR_SERVER": server.url, "HOPSTAR_TOKEN_FILE": str(token_file)}
        self._env = environment(settings | {"HOPSTAR_LANGUAGE": "en", "TERM": "xterm"})

    async def __call__(self, *flags):
        options = {"env": self._env, "capture_output": True, "text": True, "timeout": PATIENCE}
        done = await asyncio.to_thread(subprocess.run, [*self._command, *flags], **options)
        return done.returncode, (done.stdout + done.stderr).splitlines()

    @contextmanager
    def in_a_terminal(self):
        """Gives `answer(prompt, keys)`, which waits until the screen shows the prompt."""
        ours, its = pty.openpty()
        process = subprocess.Popen(self._command, env=self._env, stdin=its, stdout=its, stderr=its)

        def answer(prompt, keys):
            screen = bytearray()

            def shown():
                if select.select([ours], [], [], 0)[0]:
                    screen.extend(os.read(ours, 65_536))
                return prompt.encode() in screen

            eventually_sync(shown)
            os.write(ours, keys.encode())

        try:
            yield answer
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(its)


@pytest.fixture
def games(server, tmp_path):
    return Games(server, tmp_path / "token")


async def has(client, *statuses):
    async def is_listed():
        return sorted([game.status async for game in client.games()]) == sorted(statuses)

    await eventually(is_listed)


async def test_a_linked_terminal_lists_the_players_games_with_their_turn_first(games, connect):
    assert "No game is waiting" in (await games())[1][0]
    ann, ben = await connect(name="Ann"), await connect(name="ベン")
    clock = TimeControl(per_move_ms=3 * 86_400_000)
    slow = await ann.create("diamond", ["me", "open"], pace="slow", clock=clock)
    await ben.join(slow.code)
    lost = await ann.create("nim357", ["me", "cpu:easy"])
    await lost.resign()
    await has(ann, "playing", "ended")

    status, lines = await games("--link", (await ann.account.link()).code)
    assert (status, lines[0].split()[:2]) == (0, ["1", slow.code])
    assert lines[0].endswith("Your turn · ベン · Moves: 0 · 2 days left")
    _, lines = await games("--all", "--language", "ja")
    assert lines[0].endswith("2位 · CPU（やさしい） · 0手 · nim357")


async def test_a_game_is_picked_by_its_number(games, connect):
    ann = await connect(token=games.token)
    room = await ann.create("diamond", ["me", "me"])
    await has(ann, "playing")

    def pick_and_move():
        with games.in_a_terminal() as answer:
            answer("Open which (1-1)?", "2\n")
            answer("Open which (1-1)?", "１\n")
            answer("Pick a piece", "n1-l6\r")
            answer("Moves: 1", "\x03")
            answer("Your seat is kept", "")

    await asyncio.to_thread(pick_and_move)
    await eventually(lambda: room.state.moves == ("n1-l6",))


async def test_a_failure_is_one_line(games):
    status, (line,) = await games("--link", "22222222")
    assert (status, "wrong, used or too old" in line) == (1, True)
    status, (line,) = await games("--server", f"127.0.0.1:{free_port()}")
    assert (status, line.startswith("Cannot reach")) == (1, True)
