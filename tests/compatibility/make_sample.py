"""`python -m tests.compatibility.make_sample tests/samples/NAME` saves what this version stores."""

import asyncio
import base64
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

import redis
from playwright.async_api import async_playwright

from hopstar_client.terminal.token_file import load_token
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.games import GAMES
from tests.client.web.conftest import FLAGS, NAMES
from tests.compatibility import scenes, stage
from tests.compatibility.samples import FILE_NAME, look, outline
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess
from tests.support.wire import Wire

LONGEST_LEASE_MS = 600_000
LONGEST_GAME = 200


def write_lines(path, values):
    lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def dump_redis(url):
    with redis.Redis.from_url(url) as client:
        for key in sorted(client.keys()):
            if (ttl_ms := client.pttl(key)) > LONGEST_LEASE_MS:
                kind = client.type(key).decode()
                values = client.lrange(key, 0, -1) if kind == "list" else [client.get(key)]
                texts = [base64.b64encode(value).decode() for value in values]
                yield {"key": key.decode(), "type": kind, "ttl_ms": ttl_ms, "base64": texts}


async def browse(server):
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, NAMES)))
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        page = await browser.new_page(locale="en-GB", viewport={"width": 390, "height": 844})
        scene = await scenes.use_the_browser(page, server)
        return scene, dict(sorted((await page.evaluate("({...localStorage})")).items()))


async def stop(server, played):
    await asyncio.to_thread(server.terminate)
    for scene in played:
        await scene.close()


async def describe(server, played, *other_tokens):
    rooms, tokens = [], {}
    for token in (*map(stage.token_of, stage.NAMES), *other_tokens):
        async with await Wire.open(server.ws_url) as wire:
            tokens[(await wire.hello(token=token))["player"]] = token
    for scene in played:
        async with await Wire.open(server.ws_url) as wire:
            await wire.hello(token=scene.notes.get("viewer"))
            while "runs_out" in scene.notes and (await wire.ok("legal", room=scene.code))["moves"]:
                await asyncio.sleep(0.1)
            lines = sum(request["type"] == "say" for _, request, _ in scene.requests)
            found = await look(wire, scene.code, lines)
        if "runs_out" in scene.notes:
            # The server that reads the sample writes the end, so each reading has its own mark.
            del found["snapshot"]["mark"]
        players = [seat["player"] for seat in found["snapshot"]["seats"] if "player" in seat]
        found |= {"tokens": {name: tokens[name] for name in players}, "requests": scene.requests}
        rooms.append({"name": scene.name, **scene.notes, **found})
    return rooms


async def export_long_games(server):
    """Far enough for captures, promotions and the rest of each notation."""
    for game in GAMES:
        scene, state = stage.Scene(server, f"long-{game}"), new_game(game)
        await scene.begin(game)
        for ply in range(LONGEST_GAME):
            if state.turn is not None:
                move = choose_move(state, ("easy", "normal")[state.turn], seed=1)
                await scene.do(("ann", "ben")[state.turn], "move", ply=ply, move=move)
                state = state.play(move)
        yield scene.name, (await scene.wires["ann"].ok("export", room=scene.code))["record"]
        await scene.close()


async def save_records(server, sample, rooms):
    texts = {room["name"]: room["export"]["record"] for room in rooms}
    texts |= {name: text async for name, text in export_long_games(server)}
    expected = []
    (sample / "records").mkdir()
    async with await Wire.open(server.ws_url) as wire:
        await wire.hello()
        for name, text in texts.items():
            (sample / "records" / f"{name}.txt").write_bytes(text.encode())
            read = await wire.ok("import", data=text.encode())
            expected.append({"name": name, **outline(read)})
    write_lines(sample / "records-expected.jsonl", expected)


async def make(sample, scratch):
    with ServerProcess("--data", scratch, "--no-rate-limits") as server:
        scene, saved = await browse(server)
        played = [scene, *await scenes.play_all(server)]
        await stop(server, played)
        about = {"made_at": time.time_ns() // 1_000_000, "token": load_token(sample / "token")}
        shutil.copyfile(scratch / FILE_NAME, sample / FILE_NAME)
        rooms = await describe(server.start(), played, json.loads(saved["hopstar.v1.token"]))
        write_lines(sample / "sqlite-expected.jsonl", rooms)
        await save_records(server, sample, rooms)
    with (
        RedisServer(scratch / "redis") as store,
        ServerProcess("--redis", store.url, "--no-rate-limits") as server,
    ):
        played = await scenes.play_all(server)
        await stop(server, played)
        write_lines(sample / "redis.jsonl", dump_redis(store.url))
        write_lines(sample / "redis-expected.jsonl", await describe(server.start(), played))
    write_lines(sample / "about.json", [about])
    write_lines(sample / "browser.json", [saved])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(folder, Path(scratch)))
