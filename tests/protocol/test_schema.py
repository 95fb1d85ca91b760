"""The published JSON Schema is current, and true of what really crosses the wire."""

import asyncio
import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from hopstar_client import Client
from hopstar_protocol.encoding import JSON, read_request
from tests.protocol import samples
from tests.server.archive.clubbing import add_cards, key_of, new_club
from tests.server.archive.tournament_play import Event
from tests.support.paths import DOCS
from tests.support.turns import open_room, take_turn
from tests.support.wire import Wire

TEXT = (DOCS / "clients/protocol.schema.json").read_text()
SCHEMA = json.loads(TEXT)
DEFINITIONS = SCHEMA["$defs"]


def validator(name):
    return Draft202012Validator({"$defs": DEFINITIONS, "$ref": f"#/$defs/{name}"})


def names(direction):
    return {choice["$ref"].rpartition("/")[2] for choice in DEFINITIONS[direction]["anyOf"]}


def test_the_file_is_what_the_command_prints():
    printed = subprocess.check_output([sys.executable, "-m", "hopstar_server", "schema"], text=True)
    assert printed == TEXT, "Run: hopstar schema > docs/clients/protocol.schema.json"
    Draft202012Validator.check_schema(SCHEMA)


def test_every_type_of_request_fits():
    seen = set()
    for request in samples.requests("K7MQ2XW9BD", record=b"text"):
        data = samples.encode(request, "json")
        seen.add(name := type(read_request(JSON.decode(data))).__name__)
        validator(name).validate(json.loads(data))
    assert seen == names("ClientMessage")


@pytest.mark.parametrize(
    "message", [{"type": "ping"}, {"type": "moved", "seq": 1}, {"type": "qr", "id": "1", "text": 5}]
)
def test_a_wrong_message_does_not_fit(message):
    assert not Draft202012Validator(SCHEMA).is_valid(message)


async def organise(ann, guest):
    club = await new_club(ann, joining="open")
    await ann.ok("club", club=club, follow=True)
    await ann.ok("club_read_list", club=club, text="はると")
    await add_cards(ann, club, "はると")
    await ann.ok("club_cards", club=club)
    await guest.ok("club_join", key=await key_of(ann, club))
    event = await Event.create(ann)
    await event.view(follow=True)
    await event.ok("join", guest)
    await event.ok("export")
    for notice in "club", "tournament":
        await ann.until(notice)
    for request in "blocks", "feedback_due":
        await ann.ok(request)


async def test_every_type_of_message_from_a_real_server_fits(start_server, open_wire):
    server = start_server("--keep-waiting=2s")
    ann, ben = [await open_wire(server, "json", name="Ann") for _ in range(2)]
    await ben.ok("lobby")
    room = await open_room(ann, public=True, clock={"total_ms": 600_000})
    await ben.ok("join", room=room)
    await ben.until("listings")
    await ann.ok("configure", room=room, cover_after_ms=None, hints=True)
    await ann.ok("say", room=room, phrase="hello")
    await ann.ok("handover", room=room)
    await ann.ok("spectators", room=room)
    await take_turn(ann, room)
    await take_turn(ben, room)
    await ben.ok("propose", room=room, kind="takeback")
    await ann.ok("answer", room=room, offer=(await ann.until("offered"))["seq"], accept=True)
    last = await take_turn(ben, room)

    server.terminate()
    server.start()
    # The coach's worker warms up at low priority, which takes long on a busy machine.
    async with Client(server.url, patience=100) as client:
        warming = await client.create("diamond", ["cpu:master", "me"], cpu_pace_ms=0)
        await warming.wait_for(lambda: warming.my_turn)
    earlier, ann = ann, await open_wire(server, "json", token=ann.token, name="Ann")
    await ann.ok("watch", room=room, after=last["seq"])
    await ann.ok("hint", room=room)
    await ann.ok("resign", room=room)
    await ann.ok("export", room=room)
    await ann.ok("review", room=room, progress=True)
    await ann.ok("rematch", room=room)
    await ann.ok("preview", game="diamond", moves=["n1-l6"])
    await ann.ok("analyse", game="diamond")
    await ann.ok("judge", game="diamond", move="n1-l6")
    await ann.ok("qr", text="hopstar")
    await ann.ok("ping")
    await ann.ask("move", room=room, ply=0, move="?")
    for request in "games", "opponents", "link", "account", "push_key", "takeout", "ratings":
        await ann.ok(request)
    for request in "rating_history", "leaderboard":
        await ann.ok(request, game="diamond")
    await ann.ok("rating_result", room=room)
    puzzle = (await ann.ok("practice", kind="chain"))["task"]["puzzle"]
    for request in "puzzle_try", "puzzle_done":
        await ann.ok(request, puzzle=puzzle)
    for request in "puzzle_progress", "races":
        await ann.ok(request)
    address = f"ws://localhost:{server.port}/ws"
    async with await Wire.open(address, "json", origin=f"http://localhost:{server.port}") as page:
        await page.hello(name="Cho", beats=True, legal=True)
        await page.ok("passkey_options", purpose="add")
        await organise(ann, page)
        await page.until("beat")
    expiring = await open_room(ann)
    while (await ann.ask("legal", room=expiring))["type"] == "ok":
        await asyncio.sleep(0.1)
    await ann.until("closed", room=expiring)

    fitted = set()
    validators = {name: validator(name) for name in names("ServerMessage")}
    for message in (*earlier.received, *ben.received, *ann.received, *page.received):
        fits = {name for name, schema in validators.items() if schema.is_valid(message)}
        # Any reply fits the bare `Ok`, which is enough only when it has nothing more.
        assert fits - {"Ok"} or message.keys() == {"type", "id"}, message
        fitted |= fits
    assert fitted == names("ServerMessage")
