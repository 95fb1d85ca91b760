"""`python -m tests.compatibility.make_backup tests/compatibility/backups/NAME.zip` saves a backup
whose archive has been through every feature, and beside it what this version says of it."""

import asyncio
import contextlib
import json
import sys
import tempfile
from pathlib import Path

from hopstar_server.backup.saving import save
from tests.compatibility.organised_archive import keep_order, run_a_class
from tests.server.archive.authenticator import Authenticator
from tests.server.archive.playing import begin, row, win
from tests.server.archive.push_service import Phone
from tests.server.archive.rated_play import rated_win
from tests.server.archive.test_puzzles import play_badly, solve_day
from tests.support.operator import Desk, new_secret
from tests.support.server import ServerProcess
from tests.support.turns import take_turn
from tests.support.wire import Wire

PUSH_ORIGIN = "https://push.example"


async def play(connect, desk):
    ann, ben, tablet, leaver = [await connect(name) for name in ("Ann", "ベン", "Ann", "Cho")]
    ended = await begin(ann, ben, pace="slow")
    await take_turn(ann, ended)
    await ben.ok("resign", room=ended)
    await win(ben, tablet)
    await win(ann, leaver)
    for winner, loser in (ann, ben), (leaver, ann), (ben, tablet):
        await rated_win(winner, loser)
    await ann.ok("list_me", listed=True)
    await leaver.ok("erase", player=leaver.player)
    code = (await ann.ok("link", device="Phone"))["code"]
    await tablet.hello(token=tablet.token, link=code, device="タブレット")
    await ann.ok("add_passkey", credential=await Authenticator().create(ann), device="Phone")
    key = (await ann.ok("push_key"))["key"]
    await ann.ok("subscribe", **Phone(PUSH_ORIGIN, key).subscription, language="ja")
    recovery_code = (await ann.ok("recovery_code"))["code"]
    await row(ann, ended, status="ended")
    await ann.until("closed", room=ended)
    requests, card = await run_a_class(ann, ben, connect)
    requests += await solve_puzzles(ann, ben)
    routes, banned_token = await keep_order(ann, desk, connect)
    plain = "games", "opponents", "account", "push_key", "blocks", "takeout"
    requests += [{"type": name} for name in plain]
    requests += [{"type": "rating_history", "game": "diamond"}, {"type": "export", "room": ended}]
    return {
        "player": ann.player,
        "linked_token": tablet.token,
        "recovery_code": recovery_code,
        "card": card,
        "banned_token": banned_token,
        "operator": {"secret": desk.secret, "pages": {one: await desk.ok(one) for one in routes}},
        "exchanges": [[request, await tablet.ok(**request, id="1")] for request in requests],
    }


async def solve_puzzles(ann, ben):
    """Gives the requests that read back what this stores."""
    room, _ = await play_badly(ann, ben)
    await solve_day(ann, 0, misses=1)
    await ann.ok("practice", kind="mistake")
    return [{"type": "puzzle_progress"}, {"type": "puzzle", "puzzle": f"{room}-8"}]


async def make(file, folder):
    flags = "--data", folder, "--keep-ended=1s", "--no-rate-limits", "--push-origin", PUSH_ORIGIN
    async with contextlib.AsyncExitStack() as stack:
        server = stack.enter_context(ServerProcess(*flags))

        async def connect(name, **fields):
            origin = f"http://localhost:{server.port}"
            wire = await Wire.open(f"ws://localhost:{server.port}/ws", "json", origin=origin)
            await (await stack.enter_async_context(wire)).hello(name=name, **fields)
            wire.origin = origin
            return wire

        about = await play(connect, Desk(server, new_secret("--data", folder)))
        save(folder, file)
    file.chmod(0o644)
    file.with_suffix(".json").write_text(json.dumps(about, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(sys.argv[1]), Path(scratch)))
