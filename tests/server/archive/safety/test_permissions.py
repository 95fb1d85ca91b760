"""Every cell of the manual's table of who may do what, over the socket and over HTTP."""

import asyncio
import contextlib
import json
from functools import partial
from typing import get_args

import pytest

from hopstar_engine import new_game
from hopstar_protocol.messages import AnyRequest
from hopstar_server.http.operator import USE_CASES
from tests.protocol import samples
from tests.server.archive.clubbing import key_of
from tests.server.archive.conftest import FLAGS
from tests.server.archive.safety.world import World
from tests.support.fetching import fetch
from tests.support.operator import Desk, new_secret
from tests.support.paths import DOCS
from tests.support.server import ServerProcess
from tests.support.wire import Wire

RECORD = b'[Hopstar "1"]\n[Game "nim357"]\n'
SAMPLES = {one["type"]: one for one in samples.requests("", record=RECORD)}
STATUSES = {
    **dict.fromkeys(("join", "leave", "start", "assign", "tournament_start"), "waiting"),
    **dict.fromkeys(("tournament_join", "tournament_leave", "tournament"), "waiting"),
    **dict.fromkeys(("review", "rematch"), "ended"),
}
READS = {
    *("watch", "legal", "export", "review", "spectators", "tournament", "tournament_export"),
    *("club", "club_look", "club_cards", "club_read_list"),
}
# These are let through, and then refused for what they carry.
AS_GOOD_AS_OK = {
    **dict.fromkeys(("review", "review_record", "judge"), "no_review"),
    "discard": "not_alone",
    "passkey_options": "no_passkeys",
    "add_passkey": "no_passkeys",
    "use_passkey": "no_passkeys",
    "subscribe": "unknown_push_service",
}


def read_table():
    page = (DOCS / "clients" / "permissions.md").read_text(encoding="utf-8")
    lines = page[page.index("| Request |") :].split("\n\n")[0].splitlines()
    (_, _, *roles), _, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in lines)
    for requests, on, *cells in rows:
        for request in requests.replace("`", "").split(", "):
            yield request, on, dict(zip(roles, cells, strict=True))


TABLE = list(read_table())


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """One as it comes, and one that is by invitation."""
    with contextlib.ExitStack() as stack:
        found = []
        for _ in range(2):
            places = "--data", tmp_path_factory.mktemp("data")
            node = stack.enter_context(ServerProcess(*places, *FLAGS))
            desk = Desk(node, new_secret(*places))
            invitation = asyncio.run(desk.ok("invite", label="All", places=100_000))
            found.append((node, desk, invitation))
        asyncio.run(desk.ok("switch", name="invitation_only", on=True))
        yield found


async def fields_for(world, kind, variant):
    about = world.other if variant == "another" else world.actor
    if kind.startswith("club"):
        pupil = world.club and world.pupil["player"]
        carded = variant == "erase" or kind == "club_replace_card"
        return {
            **{"club": world.club or "", "player": pupil if carded else about.player},
            **{"title": "Go club", "name": "Newname", "names": ["そうた"], "text": "そうた"},
            **{"role": "member", "erase": variant == "erase"},
            "key": world.club and await key_of(world.teacher, world.club),
        } | ({"player": world.other.player} if kind == "club_set_role" else {})
    if kind.startswith("tournament") and world.event:
        return {
            **{"tournament": world.event.code, "room": world.room, "round": 1},
            **{"text": "Well done", "places": [1, 1]},
            "player": about.player if variant else None,
        }
    opening = {"game": "nim357", "club": world.club if variant == "club" else None}
    special = {
        "hello": {"token": world.actor.token},
        "erase": {"player": world.actor.player},
        "upload": SAMPLES["upload"] | {"player": world.actor.player},
        "create": opening | {"seats": ["me", "open"], "public": variant == "public"},
        "tournament_create": opening | {"system": "swiss", "table_size": 2},
        "match": {"game": "diamond", "options": {"players": 3}},
        "leaderboard": opening,
        "redeem": {"code": world.invitation},
        "configure": {"public": True} if variant else {"chat": "off"},
        "remove": {"player": "a-spectator"},
        "propose": {"kind": variant or "draw"},
        "say": {"phrase": "hello"},
        "answer": {"offer": 0, "accept": False},
        # An ended game needs no search, and so no compiler.
        "analyse": {"game": "diamond", "position": new_game("diamond").settle().position},
        "move": {"ply": 0, "move": "a1"},
        **{plain: {} for plain in ("games", "takeout", "join", "watch", "resign")},
    }
    fields = special[kind] if kind in special else SAMPLES[kind]
    fields = {name: value for name, value in fields.items() if name not in ("type", "id")}
    if kind == "move":
        fields["move"] = (await world.other.ok("legal", room=world.room))["moves"][0]
    if kind == "answer":
        fields["offer"] = (await world.other.until("offered"))["offer"]["id"]
    return fields | {"room": world.room or (None if kind == "report" else "K7MQ2XW9BD")}


async def over_the_socket(world, request):
    kind, _, variant = request.removesuffix(")").partition(" (")
    fields = await fields_for(world, kind, variant)
    if kind == "say":
        await world.actor.ask("watch", room=world.room)
    reply = await world.actor.ask(kind, **fields)
    if reply["type"] == "ok" or reply.get("reason", "") == AS_GOOD_AS_OK.get(kind):
        return "✓"
    return reply.get("reason") or reply["message"]


async def over_http(world, node, request):
    method, path = request.split()
    token = {"Authorization": f"Bearer {world.actor.token}"} if world.actor.token else {}
    outcomes = set()
    for name in USE_CASES if "…" in path else [""]:
        address = path.replace("…", name).replace("ROOM", world.room or "")
        page = await asyncio.to_thread(fetch, node.port, address, method, **token)
        # An operator's request has no body here, which is noticed only once it is let through.
        is_let_in = page.status == (400 if name else 200)
        reason = "✓" if is_let_in else json.loads(page.body).get("reason")
        assert is_let_in or page.status == (401 if reason == "no_token" else 403), page.body
        outcomes.add(reason)
    return " ".join(outcomes)


@pytest.mark.parametrize("role", TABLE[0][2])
@pytest.mark.parametrize("on", dict.fromkeys(on for _, on, _ in TABLE))
async def test_each_cell_holds(servers, on, role):
    node, desk, invitation = servers[role == "Uninvited"]
    expected = {request: cells[role] for request, place, cells in TABLE if place == on}
    worlds, found = {}, {}
    async with contextlib.AsyncExitStack() as stack:

        async def connect(hello=True, **fields):
            wire = await stack.enter_async_context(await Wire.open(node.ws_url))
            if hello:
                await wire.hello(**fields)
            return wire

        for request in expected:
            status = STATUSES.get(request.split()[0], "playing")
            if status not in worlds:
                worlds[status] = World(connect, desk, invitation, role, on)
                await worlds[status].build(status)
            world = worlds[status]
            if role == "Visitor":
                await world.bring_visitor()
            ask = partial(over_http, node=node) if "/" in request else over_the_socket
            found[request] = await ask(world, request=request)
            # A refused request changes nothing, so its world serves for the next.
            if found[request] == "✓" and not leaves_the_world_as_it_was(request, on):
                del worlds[status]
    assert found == expected


def leaves_the_world_as_it_was(request, on):
    if on == "the server":
        return request not in ("hello", "erase", "redeem", "remove_device", "club_create")
    return "/" in request or request in READS


def test_the_table_has_every_request():
    listed = {action.split()[0] for action, _, _ in TABLE} - {"GET", "POST"}
    assert listed == {kind.__struct_config__.tag for kind in get_args(AnyRequest)}
