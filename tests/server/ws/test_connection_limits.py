"""The limits on connections, their messages and their rates."""

import asyncio
import json
import socket
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from hopstar_protocol.limits import MESSAGE_BYTES, NAME_LENGTH, NESTING
from hopstar_server.site import client_address
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually
from tests.support.wire import Wire


@pytest.fixture(scope="session")
def impatient(limited):
    return limited(hello_seconds=2, heartbeat_seconds=1, connections_per_address=2)


@pytest.fixture(scope="session")
def slow(limited):
    """Nothing that a test spends here comes back while it runs."""
    return limited(
        "--trusted-proxy=127.0.0.0/8",
        requests_per_second=0.001,
        request_burst=20,
        flood=10,
        address_requests_per_minute=20,
    )


def padded_ping(size):
    return json.dumps({"type": "ping", "id": "big", "pad": ""}).ljust(size)


def nested(depth):
    return [nested(depth - 1)] if depth else 0


async def test_no_flag_lifts_the_limit_on_a_messages_size(strict, open_wire):
    wire, before = await open_wire(strict, "json"), strict.evictions("too_big")
    await wire.socket.send(padded_ping(MESSAGE_BYTES))
    assert (await wire.reply("big"))["type"] == "ok"
    await wire.socket.send(padded_ping(MESSAGE_BYTES + 1))
    assert await wire.closed() == 1009
    await eventually(lambda: strict.evictions("too_big") == before + 1)


async def test_no_flag_lifts_the_limits_on_nesting_and_names(server, open_wire):
    wire = await open_wire(server)
    await wire.ok("ping", extra=nested(NESTING - 1))
    assert "nested" in (await wire.ask("ping", extra=nested(NESTING)))["message"]
    assert "`name`" in (await wire.ask("hello", name="あ" * (NAME_LENGTH + 1)))["message"]
    await wire.hello(name="あ" * NAME_LENGTH)


async def test_no_rate_limits_lifts_the_limits_on_rates_and_counts(server, open_wire):
    wire = await open_wire(server)
    rooms = [await open_room(wire) for _ in range(33)]
    for _ in range(13):
        await wire.ok("say", room=rooms[0], phrase="hello")
    ids = [await wire.send("watch", room="2222222222") for _ in range(1100)]
    await wire.reply(ids[-1])
    assert [error["code"] for error in wire.all("error")] == ["unknown_room"] * 1100


async def test_those_who_say_no_hello_or_answer_no_ping_are_sent_away(impatient, open_wire):
    silent, deaf = await open_wire(impatient, hello=False), await open_wire(impatient)
    deaf.socket.transport.pause_reading()
    reader, writer = await asyncio.open_connection("127.0.0.1", impatient.port)
    assert (await silent.ask("ping"))["reason"] == "no_hello"

    assert await silent.closed() == 1008
    assert await reader.read() == b""
    writer.close()
    await eventually(lambda: impatient.evictions("no_heartbeat") == 1)
    deaf.socket.transport.resume_reading()
    await deaf.closed()
    assert deaf.socket.protocol.close_rcvd.code == 1011
    assert impatient.evictions("no_hello") == 1


async def test_a_client_that_stops_reading_is_cut_off(strict, visit):
    deaf, other = await visit(), await visit()
    transport = deaf.socket.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    transport.pause_reading()
    for _ in range(50):
        if transport.is_closing() or strict.evictions("slow_reader"):
            break
        await asyncio.gather(
            *(deaf.send("preview", game="diamond") for _ in range(100)), return_exceptions=True
        )
        await other.ok("ping")
    await eventually(lambda: strict.evictions("slow_reader") == 1)
    await other.ok("ping")


async def test_an_address_gets_no_extra_connections_by_opening_them_at_once(strict, visit):
    outcomes = await asyncio.gather(*(visit() for _ in range(12)), return_exceptions=True)
    wires = [outcome for outcome in outcomes if isinstance(outcome, Wire)]
    refused = [outcome.response for outcome in outcomes if isinstance(outcome, InvalidStatus)]
    assert len(wires) == 4
    assert [response.status_code for response in refused] == [429] * 8
    assert b"Too many connections" in refused[0].body

    await wires[0].socket.close()
    await visit()


async def test_a_forwarded_address_is_not_believed_from_a_stranger(impatient, new_household):
    for _ in range(2):
        await new_household(impatient)()
    with pytest.raises(InvalidStatus, match="429"):
        await new_household(impatient)()
    assert "X-Forwarded-For ignored" in impatient.output()


@pytest.mark.parametrize(
    ("peer", "forwarded", "believed"),
    [
        ("198.51.100.1", ["203.0.113.9"], "198.51.100.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.66, 203.0.113.9"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.66", "203.0.113.9, 10.0.0.2"], "203.0.113.9"),
        ("::ffff:10.0.0.1", ["203.0.113.9:4711"], "203.0.113.9"),
        ("10.0.0.1", ["[2001:db8::7]:4711"], "2001:db8::/64"),
        ("10.0.0.1", ["192.0.2.66, unknown"], "10.0.0.1"),
        ("2001:db8::1:2:3:4", ["203.0.113.9"], "2001:db8::/64"),
    ],
)
def test_forwarded_addresses_are_followed_through_trusted_proxies_only(peer, forwarded, believed):
    assert client_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == believed


async def test_too_many_requests_are_refused_and_a_flood_is_cut_off(slow, new_household):
    visit = new_household(slow)
    ann, fan = await visit(), await new_household(slow)()
    room = await open_room(ann)
    for _ in range(18):
        await ann.ok("ping")
    refusal = await ann.ask("start", room=room)
    assert (refusal["code"], refusal["reason"]) == ("rate_limited", "requests")
    assert refusal["retry_after_ms"] > 0
    await fan.ok("watch", room=room)
    assert (await fan.until("snapshot"))["status"] == "waiting"

    for _ in range(9):
        await ann.send("ping")
    assert await ann.closed() == 1008
    assert len(ann.all("error")) == 10
    assert slow.evictions("flood") == 1


async def test_a_heavy_request_counts_as_many(slow, new_household):
    ann = await new_household(slow)()
    assert (await ann.ask("qr", text="x" * 200))["reason"] == "requests"
    await ann.ok("qr", text="x")


async def test_a_heavy_request_sent_again_when_it_is_told_to_gets_through(start_server, open_wire):
    ann = await open_wire(start_server("--limit", "request_burst=6,requests_per_second=2"))
    await ann.ask("preview", game="nim357")
    refused = await ann.ask("preview", game="nim357")
    await asyncio.sleep(refused["retry_after_ms"] / 1000 + 0.002)
    await ann.ok("preview", game="nim357")


async def test_a_busy_address_slows_a_connection_but_never_stops_its_game(slow, new_household):
    visit = new_household(slow)
    ann = await visit()
    room = await open_room(ann, "me", "me")
    noisy = await visit()
    for _ in range(19):
        await noisy.ok("ping")

    back = await visit(token=ann.token)
    await back.ok("watch", room=room)
    await take_turn(back, room)
    ids = [await back.send("ping") for _ in range(15)]
    assert (await back.reply(ids[-1]))["reason"] == "requests"
