"""The table's features on the wire: on one node, across two, and across a restart."""

import asyncio
import base64

from hopstar_engine.record import read_record
from tests.support.waiting import eventually


def latest_presence(wire):
    return (wire.all("presence") or [{}])[-1]


def chat(wire):
    return [
        line.get("text") or line["phrase"] for told in wire.all("chat") for line in told["lines"]
    ]


async def test_presence_counts_people_and_a_second_tab_keeps_one_present(
    nodes, open_wire, room, ann, ben, cho
):
    tab = await open_wire(nodes[0], token=ben.token)
    await tab.ok("join", room=room)
    await ben.close()
    await cho.ok("watch", room=room)
    await ann.until("presence", connected=[0, 1], watching=1)
    await cho.until("presence", connected=[0, 1], watching=1)
    await tab.close()
    await eventually(lambda: latest_presence(cho)["connected"] == [0])


async def test_a_cpu_covers_an_absent_player_and_the_table_is_told(
    nodes, open_wire, room, ann, ben
):
    await ann.ok("configure", room=room, cover_after_ms=1000)
    await ben.close()
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await ann.until("moved", seat=1, covered=True)
    assert latest_presence(ann)["covered"] == [1]
    ben = await open_wire(nodes[1], token=ben.token)
    await ben.ok("join", room=room)
    await eventually(lambda: latest_presence(ann)["covered"] == [])
    assert read_record((await ben.ok("export", room=room))["record"]).covered == {1}


async def test_a_flag_falls_by_itself(ann, ben):
    created = await ann.ok("create", game="diamond", seats=["open", "me"], clock={"total_ms": 1000})
    await ben.ok("join", room=created["room"])
    for wire in (ann, ben):
        ended = await wire.until("ended", reason="timeout", places=[2, 1])
        assert ended["clocks"] == {"left_ms": [0, 1000], "since": None}


async def test_a_takeback_is_followed_by_a_snapshot_even_for_one_who_resumes(room, ann, ben, cho):
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await ann.ok("propose", room=room, kind="takeback")
    offered = await ben.until("offered")
    await ben.ok("answer", room=room, offer=offered["offer"]["id"], accept=True)
    undone = await ann.until("undone", ply=0)
    await ann.until("snapshot", seq=undone["seq"], moves=[], turn=0)
    for seen in (offered, undone):
        await cho.ok("watch", room=room, after=seen["seq"], mark=seen["mark"])
        await cho.until("snapshot", moves=[])
        await cho.ok("unwatch", room=room)


async def test_a_seat_moves_to_another_device_by_its_key(room, ann, ben, cho):
    key = (await ann.ok("handover", id="h", room=room))["key"]
    assert (await ann.ok("handover", id="h", room=room))["key"] == key
    assert (await cho.ok("join", room=room, key=key))["seat"] == 0
    assert (await ben.until("seated", change="handed_over"))["host"] == cho.player
    assert (await ann.ask("move", room=room, ply=0, move="n1-l6"))["reason"] == "not_seated"
    await cho.ok("move", room=room, ply=0, move="n1-l6")
    assert key not in str(ben.received)


async def test_a_rematch_asked_for_by_both_at_once_is_one_room(room, ann, ben, cho):
    await cho.ok("watch", room=room)
    await ann.ok("resign", room=room)
    first, second = await asyncio.gather(ann.ok("rematch", room=room), ben.ok("rematch", room=room))
    assert (first["room"], first["seat"], second["seat"]) == (second["room"], 0, 1)
    following = (await cho.until("rematched"))["next"]
    await cho.ok("watch", room=following)
    await cho.until("snapshot", room=first["room"], status="playing", turn=1)


async def test_quick_match_seats_those_who_want_the_same_and_a_retry_finds_its_seat(ann, ben, cho):
    wanted = {"game": "diamond", "options": {"preset": "kingless"}}
    other = await cho.ok("match", game="diamond", options={"preset": "kingless", "players": 3})
    spelled_out = {"game": "diamond", "options": {"preset": "kingless", "players": 2}}
    first, second = await asyncio.gather(
        ann.ok("match", id="q", **wanted), ben.ok("match", id="q", **spelled_out)
    )
    assert first["room"] == second["room"] != other["room"]
    assert {first["seat"], second["seat"]} == {0, 1}
    later = await cho.ok("match", **wanted)
    assert later["room"] != first["room"]
    assert await ann.ok("match", id="q", **wanted) == first


async def test_public_rooms_are_listed_live_until_they_end_and_private_ones_never(room, ann, cho):
    def listed(code):
        latest = (cho.all("listings") or [first])[-1]
        return next((listing for listing in latest["rooms"] if listing["room"] == code), None)

    first = await cho.ok("lobby")
    public = (await ann.ok("create", game="diamond", seats=["me", "open"], public=True))["room"]
    assert (await eventually(lambda: listed(public)))["status"] == "waiting"
    await ann.ok("start", room=public)
    await eventually(lambda: listed(public)["status"] == "playing")
    await ann.ok("resign", room=public)
    await eventually(lambda: not listed(public))
    assert room not in str(cho.received)


async def test_the_lobby_has_pages_with_free_seats_first_and_no_empty_rooms(ann, cho):
    async def pages():
        return [(await cho.ok("lobby", page=page))["rooms"] for page in (0, 1)]

    async def sizes_are(*sizes):
        return tuple(map(len, await pages())) == sizes

    for other in ["open"] * 20 + ["me"] * 3:
        await ann.ok("create", game="diamond", seats=["me", other], public=True)
    await eventually(lambda: sizes_are(20, 3))
    assert [{listing["status"] for listing in page} for page in await pages()] == [
        {"waiting"},
        {"playing"},
    ]
    await ann.close()
    await eventually(lambda: sizes_are(0, 0))


async def test_chat_reaches_everyone_once_but_spectators_do_not_reach_players(room, ann, ben, cho):
    await cho.ok("watch", room=room)
    await cho.ok("say", room=room, text="hop left!")
    for _ in range(2):
        await ann.ok("say", id="s", room=room, text="<b>やあ</b>")
    await eventually(lambda: chat(ben))
    await ben.ok("say", room=room, phrase="good_luck")
    await eventually(lambda: len(chat(ann)) >= 2 and len(chat(cho)) >= 3)
    assert chat(ann) == chat(ben) == ["<b>やあ</b>", "good_luck"]
    assert chat(cho) == ["hop left!", *chat(ann)]


async def test_an_exported_record_imports_as_the_same_game_and_can_be_played_on(room, ann, ben):
    await ann.ok("move", room=room, ply=0, move="n1-l6")
    await ben.ok("move", room=room, ply=1, move="e4-e6")
    await ben.ok("resign", room=room)
    exported = await ann.ok("export", id="x", room=room)
    saved = exported["record"].replace("\n", "\r\n").encode("cp932")
    assert await ann.ok("import", id="x", data=saved) == exported
    assert await ben.ok("import", id="x", data=base64.b64encode(saved).decode()) == exported
    assert (exported["players"], exported["reason"]) == (["Ann", "ベン"], "resigned")
    position = exported["frames"][1]["position"]
    again = await ann.ok("create", game="diamond", seats=["me", "me"], position=position)
    await ann.ok("move", room=again["room"], ply=0, move="e1-e6")

    wrong = await ann.ask("import", data=saved.replace(b"e4-e6", b"e4-e8"))
    line = exported["record"].splitlines().index("2. e4-e6") + 1
    assert (wrong["code"], wrong["line"], wrong["move"]) == ("bad_record", line, "e4-e8")
    assert wrong["game"] == "diamond"


async def test_offers_chat_keys_and_matches_outlive_a_restart(restartable, open_wire):
    ann, ben = await open_wire(restartable), await open_wire(restartable)
    wanted = {"id": "q", "game": "diamond", "options": {"preset": "ten", "swap": False}}
    matched = await ann.ok("match", **wanted)
    room = (await ben.ok("match", **wanted))["room"]
    await ann.ok("say", room=room, phrase="hello")
    await ann.ok("propose", room=room, kind="draw")
    key = (await ben.ok("handover", room=room))["key"]

    restartable.kill()
    ann, phone = await open_wire(restartable.start(), token=ann.token), await open_wire(restartable)
    assert await ann.ok("match", **wanted) == matched
    await phone.ok("join", room=room, key=key)
    assert await eventually(lambda: chat(phone)) == ["hello"]
    offer = (await phone.until("snapshot"))["offer"]
    await phone.ok("answer", room=room, offer=offer["id"], accept=True)
    await ann.until("ended", reason="agreed", places=[1, 1])


async def test_a_room_opened_with_moves_has_them_once_on_every_node(ann, ben):
    moves = ["n1-l6", "e4-e6", "m5-l5"]
    fields = {"id": "again", "game": "diamond", "seats": ["me", "open"], "moves": moves}
    room = (await ann.ok("create", **fields))["room"]
    await ben.ok("join", room=room)
    assert (await ben.until("snapshot"))["moves"] == moves
    await ben.ok("move", room=room, ply=3, move="g3-g4")
    assert (await ann.ok("create", **fields))["room"] == room
    await ann.ok("move", room=room, ply=4, move="l5-k5")
    exported = read_record((await ben.ok("export", room=room))["record"])
    assert exported.moves == (*moves, "g3-g4", "l5-k5")
    wrong = await ann.ask("create", game="diamond", seats=["me", "me"], moves=moves * 2)
    assert (wrong["code"], wrong["ply"]) == ("illegal_move", 3)


async def test_each_export_is_dated_in_its_own_time_zone(room, ann):
    west, east = [await ann.ok("export", room=room, utc_offset_minutes=n) for n in (-720, 840)]
    assert read_record(west["record"]).date < read_record(east["record"]).date


async def test_a_record_that_states_no_result_has_that_of_its_moves(ann):
    mate = b'[Hopstar "1"] [Game "frontier"] 1. f2f3 2. e7e5 3. g2g4 4. d8h4'
    read = await ann.ok("import", data=mate)
    assert (read["places"], read["reason"]) == ([2, 1], "checkmate")
