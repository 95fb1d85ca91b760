"""A host's powers over real sockets, with the people on different nodes."""

from hopstar_client import Client
from tests.server.archive.playing import begin, refusal
from tests.support.fetching import fetch
from tests.support.waiting import eventually


async def watching(host, room, count):
    async def listed():
        found = (await host.ok("spectators", room=room))["spectators"]
        return len(found) == count and [found]

    return (await eventually(listed))[0]


async def test_a_removed_player_is_sent_away_and_a_new_token_does_not_get_back_in(
    ann, ben, nodes, open_wire
):
    room = await begin(ann, ben)
    await ann.ok("configure", room=room, locked=True)
    await ann.ok("remove", room=room, player=ben.player)
    assert (await ben.until("closed", room=room))["reason"] == "removed"
    assert (await ann.until("seated", change="removed"))["seats"][1]["kind"] == "cpu"
    await ann.ok("assign", room=room, seat=1, to="open")
    again = await open_wire(nodes[1], name="ベン")
    for request in ("watch", "join", "legal", "export"):
        assert refusal(await ben.ask(request, room=room)) == ("not_allowed", "removed")
        assert refusal(await again.ask(request, room=room)) == ("not_allowed", "locked")


async def test_repeating_an_old_join_is_no_way_back_in(ann, ben):
    room = (await ann.ok("create", game="nim357", seats=["open", "me"]))["room"]
    await ben.ok("join", room=room, id="first")
    move = {"room": room, "ply": 0, "move": (await ben.ok("legal", room=room))["moves"][0]}
    await ben.ok("move", id="second", **move)
    await ann.ok("remove", room=room, player=ben.player)
    await ben.until("closed", room=room)
    assert refusal(await ben.ask("join", room=room, id="first")) == ("not_allowed", "removed")
    await ben.ok("move", id="second", **move)


async def test_a_spectator_on_another_node_is_listed_and_removed(ann, ben):
    room = (await ann.ok("create", game="nim357", seats=["me", "cpu:easy"]))["room"]
    await ben.ok("watch", room=room)
    assert await watching(ann, room, 1) == [{"player": ben.player, "name": "ベン"}]
    await ann.ok("remove", room=room, player=ben.player)
    await ben.until("closed", room=room, reason="removed")
    assert await watching(ann, room, 0) == []


async def test_a_spectator_who_was_there_comes_back_to_a_locked_table(ann, ben, nodes, open_wire):
    room = (await ann.ok("create", game="nim357", seats=["me", "cpu:easy"]))["room"]
    await ben.ok("watch", room=room)
    await watching(ann, room, 1)
    await ann.ok("configure", room=room, locked=True)
    await ben.close()
    await (await open_wire(nodes[0], token=ben.token)).ok("watch", room=room)


async def test_a_locked_tables_link_shows_no_names(ann, nodes):
    room = (await ann.ok("create", game="nim357", seats=["me", "open"]))["room"]
    assert b"Ann" in fetch(nodes[1].port, f"/r/{room}").body
    await ann.ok("configure", room=room, locked=True)
    assert b"Ann" not in fetch(nodes[1].port, f"/r/{room}").body


async def test_a_host_moderates_from_the_python_client(ben, nodes):
    async with Client(nodes[0].url) as client:
        room = await client.create("nim357", ["me", "cpu:easy"])
        await ben.ok("watch", room=room.code)
        (spectator,) = await eventually(room.spectators)
        await room.configure(locked=True, chat="off")
        await room.remove(spectator.player)
        assert (room.state.settings.locked, room.state.settings.chat) == (True, "off")
    await ben.until("closed", room=room.code, reason="removed")
