"""The zip that browsers get is enough to play from, with no library but msgspec."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec

from hopstar_engine.games import GAMES
from hopstar_server.offline.source import source_archive

WORKER = """
import asyncio, json, sys, types

sys.path[:0] = sys.argv[1:]
sys.modules["pyodide.ffi"] = types.SimpleNamespace(to_js=list)
from hopstar_server.local import browser, bytecode

async def main():
    logs = types.SimpleNamespace(
        read=lambda *_: asyncio.sleep(0, []), add=lambda *_: asyncio.sleep(0, True)
    )
    node = browser.start(logs, print)
    for request in json.load(sys.stdin):
        await node.receive(json.dumps(request))

asyncio.run(main())
open("bytecode.zip", "wb").write(bytecode.compile_loaded())
"""
REQUESTS = [
    {"type": "hello", "name": "あん"},
    *({"type": "create", "game": game, "seats": ["me", "cpu:strong"]} for game in GAMES),
    {"type": "create", "game": "diamond", "seats": ["me", "cpu:10kyu"]},
    {"type": "puzzle", "date": "2026-01-01"},
    {"type": "puzzle", "rating": 800},
    {"type": "races"},
]


def replies(folder, archive):
    requests = [{**request, "id": str(number)} for number, request in enumerate(REQUESTS)]
    command = sys.executable, "-I", "-S", "-c", WORKER, archive, "libraries"
    done = subprocess.run(
        command, cwd=folder, input=json.dumps(requests).encode(), capture_output=True, check=False
    )
    assert not done.stderr, done.stderr.decode()
    return [one["type"] for one in map(json.loads, done.stdout.splitlines()) if "id" in one]


def test_the_source_and_its_bytecode_answer_requests(tmp_path):
    (tmp_path / "source.zip").write_bytes(source_archive())
    (tmp_path / "libraries").mkdir()
    (tmp_path / "libraries/msgspec").symlink_to(Path(msgspec.__file__).parent)
    assert replies(tmp_path, "source.zip") == ["ok"] * len(REQUESTS)
    (tmp_path / "bytecode.zip").rename(tmp_path / "compiled.zip")
    assert replies(tmp_path, "compiled.zip") == ["ok"] * len(REQUESTS)
