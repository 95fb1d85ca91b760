import asyncio
import time

import pytest

from hopstar_client import Client, Legal, Preview, Refusal, RoomMessage
from hopstar_engine.record import read_record
from hopstar_protocol.events import Event, Moved, Snapshot
from hopstar_protocol.values import TimeControl
from tests.support.ports import free_port
from tests.support.waiting import eventually


async def play_any(room):
    await room.wait_for(lambda: room.my_turn)
    await room.move((await room.legal()).moves[0])


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_after_every_kind_of_event_the_view_equals_a_fresh_snapshot(connect, encoding):
    ann, ben, checker = [await connect(name=name, encoding=encoding) for name in "ABC"]
    clock = TimeControl(total_ms=600_000, increment_ms=1000)
    hers = await ann.create("diamond", ["me", "open"], {"preset": "ten"}, clock=clock)

    async def check():
        fresh = await checker.watch(hers.code)
        await hers.wait_for(lambda: hers.state.seq >= fresh.state.seq)
        assert hers.state == fresh.state
        await fresh.unwatch()

    await hers.configure(chat="phrases", cover_after_ms=None)
    await hers.handover()
    await check()
    his = await ben.join(hers.link)
    for step in (
        lambda: play_any(hers),
        lambda: play_any(his),
        lambda: his.propose("takeback"),
        lambda: hers.answer(True),
        lambda: hers.propose("draw"),
        lambda: play_any(his),
        his.resign,
        hers.rematch,
    ):
        await check()
        await his.wait_for(lambda: his.state.seq >= hers.state.seq)
        await step()
    await check()
    assert (hers.state.ply, hers.state.places, hers.my_seats) == (2, (1, 2), (0,))
    assert (await his.rematch()).code == hers.state.rematch


async def test_messages_begin_with_the_state_and_reach_every_reader(connect):
    room = await (await connect()).create("diamond", ["me", "me"])
    before, first, second = room.state, room.messages(), room.messages()
    await room.move("n1-l6")
    await room.unwatch()
    for reader in (first, second):
        events = [message async for message in reader if isinstance(message, Event)]
        assert [type(event) for event in events] == [Snapshot, Moved]
        assert (events[0], events[1].path) == (before, ("n1", "l6"))


async def test_a_reader_that_timed_out_loses_nothing(connect):
    room = await (await connect()).create("diamond", ["me", "me"])
    messages = room.messages()
    with pytest.raises(TimeoutError):  # noqa: PT012
        while True:
            await asyncio.wait_for(anext(messages), 0.01)
    await room.move("n1-l6")
    await room.unwatch()
    assert [m.move async for m in messages if isinstance(m, Moved)] == ["n1-l6"]


async def test_a_refusal_names_the_cause_and_the_client_goes_on(connect):
    room = await (await connect()).create("diamond", ["me", "me"])
    opening = room.state
    with pytest.raises(Refusal) as refused:
        await room.move("n1-l6-j6")
    error = refused.value
    assert (error.code, error.reason, error.hop) == ("illegal_move", "nothing_to_hop", 2)
    await room.move("n1-l6")
    with pytest.raises(Refusal) as refused:
        await room.move((await room.legal()).moves[0], at=opening)
    assert refused.value.code == "stale"


async def test_what_cannot_be_sent_is_a_bad_request_and_costs_no_connection(connect, proxy):
    client = await connect(proxy)
    room = await client.create("diamond", ["me", "me"])
    for request in (client.import_record(bytes(70_000)), room.say("\x1b[2J"), room.resign(2**70)):
        with pytest.raises(Refusal) as refused:
            await request
        assert refused.value.code == "bad_request"
    await client.ping()
    assert proxy.accepted == 1


async def test_a_refused_hello_is_raised_at_once(connect):
    with pytest.raises(Refusal, match="name"):
        await connect(name="n" * 25)


async def test_with_no_server_connecting_names_each_address():
    ports = free_port(), free_port()
    with pytest.raises(ConnectionError, match=f"Cannot reach .*{ports[0]}.* or .*{ports[1]}"):
        await Client(*(f"127.0.0.1:{port}" for port in ports)).connect()


async def test_closing_ends_waits_iterations_and_requests(connect):
    client = await connect()
    room = await client.create("diamond", ["me", "open"])
    messages = room.messages()
    waiting = asyncio.create_task(room.wait_for(lambda: room.my_turn))
    await client.close()
    assert [message async for message in messages]
    for abandoned in (waiting, client.ping(), client.wait_for(lambda: client.connected)):
        with pytest.raises(ConnectionError):
            await abandoned


async def test_a_token_returns_to_its_seat_and_a_private_link_moves_it(connect):
    first = await connect(name="Ann")
    code = (await first.create("diamond", ["open", "me"])).code
    await first.close()
    again = await connect(token=first.token)
    await again.rename("Anna")
    room = await again.join(code.lower())
    assert (room.my_seats, room.state.seats[1].name) == ((1,), "Anna")
    assert (await (await connect()).join(await room.handover())).my_seats == (1,)
    await room.wait_for(lambda: not room.my_seats)


async def test_the_host_arranges_the_table(connect):
    hers = await (await connect()).create("diamond", ["me", "open", "open"])
    his = await (await connect()).join(hers.code, seat=2)
    assert his.my_seats == (2,)
    await his.leave()
    await hers.assign(1, "cpu:easy")
    await hers.start("strong")
    assert [seat.level for seat in hers.state.seats] == [None, "easy", "strong"]
    assert hers.my_turn


async def test_two_who_ask_for_the_same_game_are_matched(connect):
    options = {"preset": "kingless", "board": "small", "swap": False, "players": 2}
    hers, his = [await (await connect()).match("diamond", options) for _ in range(2)]
    assert (hers.code, his.state.status) == (his.code, "playing")


async def test_the_clock_of_the_seat_to_move_runs(connect):
    clock = TimeControl(total_ms=600_000)
    room = await (await connect()).create("diamond", ["me", "open"], clock=clock)
    await (await connect()).join(room.code)
    await room.wait_for(lambda: room.my_turn)
    await eventually(lambda: 500 < room.time_left(0) < 600)
    assert room.time_left(1) == 600


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_an_exported_game_imports_and_previews_alike(connect, encoding):
    client = await connect(encoding=encoding)
    room = await client.create("diamond", ["me", "me"])
    assert "l6" in (await room.legal()).hops["n1"]["n1"]
    await room.move("n1-l6")
    exported = await room.export()
    assert (await client.import_record(exported.record)).frames == exported.frames
    assert (await client.preview("diamond", moves=["n1-l6"])).frames == exported.frames
    assert (await client.qr(room.link))[0].startswith("1111111")


async def test_a_refused_record_names_the_game_whose_move_is_wrong(connect):
    with pytest.raises(Refusal) as refused:
        await (await connect()).import_record('[Hopstar "1"]\n[Game "nim357"]\n1. a9')
    assert (refused.value.code, refused.value.game) == ("bad_record", "nim357")


async def test_what_the_methods_give_can_be_named(connect):
    client = await connect()
    room = await client.create("diamond", ["me", "me"])
    assert isinstance(await room.legal(), Legal)
    assert isinstance(await client.preview("diamond"), Preview)
    assert isinstance(await anext(room.messages()), RoomMessage)


async def test_a_game_is_played_on_and_exported_with_this_computers_day(connect, monkeypatch):
    room = await (await connect()).create("diamond", ["me", "me"], moves=["n1-l6"])
    await room.move("e4-e6")
    assert room.state.moves == ("n1-l6", "e4-e6")
    dates = []
    for hours in (-12, 14):
        local = time.struct_time((*time.gmtime(), "", hours * 3600))
        monkeypatch.setattr(time, "localtime", lambda *_, local=local: local)
        dates.append(read_record((await room.export()).record).date)
    assert dates[0] < dates[1]
