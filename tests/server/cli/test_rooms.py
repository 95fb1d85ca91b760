"""The commands that take a real room's game elsewhere: `replay` and `copy-rooms`."""

from tests.support.turns import open_room, take_turn


async def test_replay_checks_an_exported_game(server, open_wire, hopstar, hopstar_here, tmp_path):
    ann, ben = await open_wire(server, name="花子"), await open_wire(server)
    room = await open_room(ann)
    await ben.ok("join", room=room)
    moved = [await take_turn(wire, room) for wire in (ann, ben, ann)]
    unfinished = (await ann.ok("export", room=room))["record"]
    await ann.ok("resign", room=room)
    record = (await ann.ok("export", room=room))["record"]

    status, printed, _ = hopstar("replay", "-", stdin=record.encode())
    assert status == 0
    assert printed.splitlines()[1:] == [
        "Moves: 3, all legal",
        f"Position: {moved[-1]['position']}",
        "Places: 2, 1 (resigned)",
    ]
    (file := tmp_path / "game.txt").write_text(unfinished, "utf-8")
    assert "Unfinished: seat 1 is to move" in hopstar_here("replay", file)[1]
    file.write_text(unfinished.replace(moved[1]["move"], moved[0]["move"]), "utf-8")
    status, printed, complaint = hopstar_here("replay", file)
    assert (status, printed) == (1, "")
    assert moved[0]["move"] in complaint


async def test_a_game_moves_from_the_embedded_file_to_redis(
    start_server, server, redis_server, open_wire, hopstar, tmp_path
):
    laptop = start_server("--data", tmp_path / "data")
    ann = await open_wire(laptop)
    room = await open_room(ann, "me", "me")
    await take_turn(ann, room)
    laptop.terminate()

    status, printed, _ = hopstar("copy-rooms", "--redis", redis_server.url)
    assert (status, printed) == (0, "Rooms copied: 1. Already there: 0.\n")
    ann = await open_wire(server, token=ann.token)
    await ann.ok("join", room=room)
    assert (await take_turn(ann, room))["ply"] == 1
