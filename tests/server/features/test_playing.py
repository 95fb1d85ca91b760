"""The core of the protocol, on real sockets, with both stores and both encodings."""

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move


def history(wire):
    return [message for message in wire.received if "seq" in message]


def comes_before(wire, first, second):
    return wire.received.index(first) < wire.received.index(second)


async def test_two_people_and_a_cpu_play_to_the_end_while_a_fourth_watches(ann, ben, cho):
    options = {"preset": "ten"}
    seats = ["me", "open", "cpu:normal"]
    room = (await ann.ok("create", game="diamond", options=options, seats=seats, cpu_pace_ms=0))[
        "room"
    ]
    await cho.ok("watch", room=room)
    assert (await ben.ok("join", room=room))["seat"] == 1
    state, ply, turn = new_game("diamond", options | {"players": 3}), 0, 0
    while turn is not None:
        if turn < 2:
            move = choose_move(state, "normal", seed=1)
            await (ann, ben)[turn].ok("move", room=room, ply=ply, move=move)
        moved = await cho.until("moved", ply=ply)
        state, ply, turn = state.play(moved["move"]), ply + 1, moved["turn"]
        assert moved["path"] == list(state.path)
    ended = await cho.until("ended")
    assert ended["places"] == list(state.settle().places)
    assert ended == await ann.until("ended") == await ben.until("ended")
    assert [message["seq"] for message in history(cho)] == list(range(1, ended["seq"] + 1))
    assert ann.all("moved") == ben.all("moved") == cho.all("moved")


async def test_a_reply_comes_after_what_its_request_caused(ann):
    created = await ann.ok("create", game="diamond", seats=["me", "open"])
    room = created["room"]
    assert comes_before(ann, await ann.until("snapshot", status="waiting", turn=None), created)
    started = await ann.ok("start", room=room, level="easy")
    assert comes_before(ann, await ann.until("started", turn=0), started)
    moved = await ann.ok("move", room=room, ply=0, move="n1-l6")
    assert comes_before(ann, await ann.until("moved", seat=0, ply=0, path=["n1", "l6"]), moved)


async def test_a_late_spectator_gets_the_game_so_far(room, ann, cho):
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await cho.ok("watch", room=room)
    snapshot, start = await cho.until("snapshot"), new_game("diamond")
    assert [(seat["kind"], seat["name"]) for seat in snapshot["seats"]] == [
        ("person", "Ann"),
        ("person", "ベン"),
    ]
    expected = {
        "game": "diamond",
        "options": dict(start.options),
        "status": "playing",
        "start": start.position,
        "moves": ["n1-l6"],
        "ply": 1,
        "turn": 1,
        "position": start.play("n1-l6").position,
        "places": None,
    }
    assert {name: snapshot[name] for name in expected} == expected


async def test_legal_is_fresh_on_any_node_and_has_the_graph_of_hops(room, ann, ben):
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    legal = await ben.ok("legal", room=room)
    assert (legal["ply"], legal["moves"]) == (
        1,
        list(new_game("diamond").play("n1-l6").legal_moves()),
    )
    assert "e6" in legal["hops"]["e4"]["e4"]
    await ann.ok("resign", room=room)
    assert (await ben.ok("legal", room=room))["moves"] == []


async def test_a_refused_request_changes_nothing_and_the_connection_goes_on(room, ann, ben, cho):
    refusals = [
        await ben.ask("move", room=room, ply=0, move="e4-e6"),
        await ann.ask("move", room=room, ply=3, move="n1-l6"),
        await cho.ask("move", room=room, ply=0, move="n1-l6"),
        await cho.ask("join", room=room),
        await cho.ask("watch", room="BBBBBBBBBB"),
        await ann.ask("move", room=room, move="n1-l6"),
        illegal := await ann.ask("move", room=room, ply=0, move="n1-l6-j6"),
    ]
    assert [refusal["code"] for refusal in refusals] == [
        "not_your_turn",
        "stale",
        "not_allowed",
        "room_full",
        "unknown_room",
        "bad_request",
        "illegal_move",
    ]
    assert (illegal["reason"], illegal["hop"]) == ("nothing_to_hop", 2)
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    assert (await ben.until("moved"))["seq"] == ben.all("snapshot")[0]["seq"] + 1
    assert not history(cho)


async def test_nothing_is_answered_before_hello(nodes, open_wire):
    wire = await open_wire(nodes[0], hello=False)
    assert (await wire.ask("preview", game="diamond"))["code"] == "not_allowed"
    assert (await wire.hello(token="a well-formed token".replace(" ", "_")))["player"]


async def test_a_request_sent_again_anywhere_takes_effect_once(nodes, open_wire, ann, ben):
    again = await open_wire(nodes[1], token=ann.token)
    create = {"id": "c", "game": "diamond", "seats": ["me", "open"]}
    created = await ann.ok("create", **create)
    room = created["room"]
    assert await again.ok("create", **create) == created
    assert (await again.until("snapshot"))["room"] == room
    assert (await ben.ok("create", **create))["room"] != room
    assert await ben.ok("join", id="j", room=room) == await ben.ok("join", id="j", room=room)
    move = {"id": "m", "room": room, "ply": 0, "move": "n1-l6"}
    await ann.ok("move", **move)
    await ben.ok("resign", id="r", room=room)
    await again.ok("move", **move)
    await ben.ok("resign", id="r", room=room)
    await again.until("ended")
    assert len(again.all("moved")) == 1


async def test_a_request_that_was_refused_may_succeed_with_the_same_id(room, ann, ben):
    reply = {"id": "early", "room": room, "ply": 1, "move": "e4-e6"}
    assert (await ben.ask("move", **reply))["code"] == "stale"
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await ben.ok("move", **reply)


async def test_a_watcher_resumes_with_just_the_events_that_they_missed(room, ann, ben, cho):
    seen = ben.all("snapshot")[0]
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await ben.ok("move", room=room, ply=1, move="e4-e6")
    await cho.ok("watch", room=room, after=seen["seq"], mark=seen["mark"])
    assert history(cho) == ben.all("moved")


async def test_a_watcher_whose_history_is_not_the_rooms_gets_a_snapshot(room, ann, cho):
    seen = await ann.ok("move", room=room, ply=0, move="n1-l6") and ann.all("moved")[0]
    for after, mark in [
        (seen["seq"], "other"),
        (seen["seq"] - 1, "other"),
        (seen["seq"] + 5, None),
    ]:
        await cho.ok("watch", room=room, after=after, mark=mark)
        await cho.ok("unwatch", room=room)
    assert [message["type"] for message in history(cho)] == ["snapshot"] * 3


async def test_a_room_code_is_taken_as_people_type_it(room, cho):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in room.lower())
    for typed in (room.lower(), f" {room}\n", f"{room[:5]}-{room[5:]}", f"\u3000{wide}"):
        await cho.ok("watch", room=typed)
    assert {snapshot["room"] for snapshot in cho.all("snapshot")} == {room}


async def test_a_room_of_cpus_plays_to_the_end_while_it_is_watched(ann):
    seats = ["cpu:easy", "cpu:normal", "cpu:strong"]
    await ann.ok("create", game="diamond", options={"preset": "ten"}, seats=seats, cpu_pace_ms=0)
    ended = await ann.until("ended", reason="finished")
    assert sorted(ended["places"]) == [1, 2, 3]


async def test_after_a_restart_a_player_has_their_seat_and_the_cpu_moves(restartable, open_wire):
    ann = await open_wire(restartable)
    seats = ["cpu:normal", "me"]
    room = (await ann.ok("create", game="diamond", seats=seats, cpu_pace_ms=1000))["room"]
    restartable.kill()
    ann = await open_wire(restartable.start(), token=ann.token)
    assert (await ann.ok("join", room=room))["seat"] == 1
    if (await ann.until("snapshot"))["ply"] == 0:
        await ann.until("moved", seat=0)
    await ann.ok("move", room=room, ply=1, move="e4-e6")
    await ann.until("moved", seat=0, ply=2)


async def test_preview_plays_moves_with_no_room(ann):
    preview = await ann.ok("preview", game="diamond", options={"players": 3}, moves=["n1-l6"])
    state = new_game("diamond", {"players": 3}).play("n1-l6")
    assert (len(preview["layout"]["holes"]), preview["moves"]) == (121, list(state.legal_moves()))
    assert (preview["frames"][1]["position"], preview["frames"][1]["seat"]) == (state.position, 0)
    refused = await ann.ask("preview", game="diamond", moves=["n1-l6", "l6-k6"])
    assert (refused["code"], refused["reason"], refused["ply"]) == (
        "illegal_move",
        "not_your_piece",
        1,
    )


async def test_a_burst_on_one_connection_does_not_hold_up_another(embedded_server, open_wire):
    busy, other = await open_wire(embedded_server), await open_wire(embedded_server)
    embedded_server.freeze()
    for _ in range(100):
        await busy.send("preview", game="scorpion")
    last, between = await busy.send("ping"), await other.send("ping")
    embedded_server.thaw()
    assert (await other.reply(between))["now"] < (await busy.reply(last))["now"]
