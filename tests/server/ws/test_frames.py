"""However a client frames its messages and TCP cuts them, the server reads the same ones."""

import asyncio
import json
from random import Random

import pytest
from websockets.frames import CloseCode, Frame, Opcode

from hopstar_protocol.encoding import Encoding
from hopstar_protocol.limits import MESSAGE_BYTES
from hopstar_server.limits import Limits
from hopstar_server.ws import framing
from hopstar_server.ws.connection import Connection
from tests.support.frames import Recorder, handshake, masked
from tests.support.waiting import PATIENCE


async def read(*chunks):
    """The messages in these reads, and the code that the server closed with, if it did."""
    (client, request), transport = handshake(), Recorder()
    connection = Connection(Limits(), Connection.upgrade)
    connection.connection_made(transport)
    for chunk in (request, *chunks):
        connection.data_received(chunk)
    connection.connection_lost(None)
    client.receive_data(transport.written)
    messages = []
    while (message := await connection.receive()) is not None:
        messages.append(message)
    return messages, client.close_rcvd and client.close_rcvd.code


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65_535, 65_536])
@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.BINARY])
def test_the_server_frames_a_message_as_the_library_does(size, opcode):
    plain = Encoding("plain", opcode is Opcode.BINARY, bytes, bytes)
    assert framing.encode_message(plain, b"x" * size) == Frame(opcode, b"x" * size).serialize(
        mask=False
    )


@pytest.mark.parametrize("seed", range(40))
async def test_any_mix_of_fragments_pings_and_cuts_gives_the_same_messages(seed):
    chance = Random(seed)
    messages = [chance.randbytes(chance.choice([0, 1, 5, 125, 126, 400])) for _ in range(20)]
    frames = []
    for message in messages:
        cut = chance.randrange(len(message) + 1)
        halves = [masked(message[:cut], fin=False), masked(message[cut:], Opcode.CONT)]
        halves[1:1] = chance.choice([[], [masked(b"?", Opcode.PING)]])
        frames += chance.choice([[masked(message)], [masked(message)], halves])
    chunks = [b""]
    for frame in frames:
        cut = chance.choice([0, 0, 0, chance.randrange(len(frame)), len(frame)])
        chunks[-1] += frame[:cut]
        chunks.append(frame[cut:])
    assert await read(*filter(None, chunks)) == (messages, None)


async def test_a_payload_that_looks_like_a_frame_is_not_taken_for_one():
    inner = masked(b"not a message")
    head = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])
    assert await read(head, inner, masked(b"next")) == ([inner, b"next"], None)


@pytest.mark.parametrize(
    "wrong",
    [
        [Frame(Opcode.BINARY, b"no mask").serialize(mask=False)],
        [bytes([0xC2]) + masked(b"reserved bit")[1:]],
        [masked(b"no beginning", Opcode.CONT)],
        [masked(b"no end", fin=False), masked(b"another")],
    ],
)
async def test_nothing_is_read_after_a_wrong_frame(wrong):
    heard = await read(masked(b"first"), *wrong, masked(b"late"))
    assert heard == ([b"first"], CloseCode.PROTOCOL_ERROR)


async def test_fragments_count_together_against_the_limit_on_size():
    parts = masked(bytes(MESSAGE_BYTES), fin=False), masked(b"x", Opcode.CONT)
    assert await read(*parts) == ([], CloseCode.MESSAGE_TOO_BIG)


async def test_a_hello_sent_along_with_the_handshake_is_answered(server):
    client, request = handshake(server.ws_url)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request + masked(b'{"type":"hello","id":"early"}', Opcode.TEXT))
    events = []
    async with asyncio.timeout(PATIENCE):
        while len(events) < 2:
            client.receive_data(await reader.read(4096))
            events += client.events_received()
    writer.close()
    assert json.loads(events[1].data)["id"] == "early"
