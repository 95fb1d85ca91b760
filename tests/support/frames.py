"""The bytes that a WebSocket client sends, for tests that write them by hand."""

import asyncio

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Subprotocol
from websockets.uri import parse_uri


class Recorder(asyncio.Transport):
    """A kernel would choose where the stream is cut. With this transport the test does."""

    written = b""
    aborted = False

    def write(self, data: object) -> None:
        assert isinstance(data, bytes)
        self.written += data

    def abort(self) -> None:
        self.aborted = True

    def is_closing(self) -> bool:
        return self.aborted

    def _ignore(self, high: object = None, low: object = None) -> None:
        pass

    set_write_buffer_limits = pause_reading = resume_reading = write_eof = _ignore


def handshake(url: str = "ws://host/ws") -> tuple[ClientProtocol, bytes]:
    client = ClientProtocol(parse_uri(url), subprotocols=[Subprotocol("hopstar.v1.json")])
    client.send_request(client.connect())
    return client, b"".join(client.data_to_send())


def masked(data: bytes, opcode: Opcode = Opcode.BINARY, fin: bool = True) -> bytes:
    return Frame(opcode, data, fin).serialize(mask=True)
