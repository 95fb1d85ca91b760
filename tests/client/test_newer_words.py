"""Lists that may grow are open in what a client reads, and closed in what a server accepts."""

import msgspec
import pytest

from hopstar_client.decoding import CODECS
from hopstar_protocol import Refusal
from hopstar_protocol.encoding import read_request
from hopstar_server.room import views
from tests.support.table import Table, ann, ben


@pytest.mark.parametrize("codec", CODECS.values(), ids=CODECS)
def test_a_snapshot_and_a_chat_are_read_with_their_new_words(codec):
    room = Table.playing(ann, ben).ask(ann, "propose", kind="draw").room
    snapshot = msgspec.to_builtins(views.snapshot("ROOM", "", room))
    snapshot["seats"][0]["color"] = "teal"
    snapshot["settings"]["chat"] = "stickers"
    snapshot["offer"]["kind"] = "pause"
    line = {"key": "k", "at": 1, "player": "ann", "phrase": "wow"}
    for message in (snapshot, {"type": "chat", "room": "ROOM", "lines": (line,)}):
        assert msgspec.to_builtins(codec.decode(codec.encoding.encode(message))) == message


@pytest.mark.parametrize(
    ("field", "fields"),
    [
        ("colors", {"type": "create", "game": "diamond", "seats": ["me"], "colors": ["teal"]}),
        ("chat", {"type": "create", "game": "diamond", "seats": ["me"], "chat": "stickers"}),
        ("chat", {"type": "configure", "chat": "stickers"}),
        ("kind", {"type": "propose", "kind": "pause"}),
        ("phrase", {"type": "say", "phrase": "wow"}),
    ],
)
def test_a_request_with_an_unknown_word_is_refused(field, fields):
    with pytest.raises(Refusal, match=f"Invalid enum value .* `{field}"):
        read_request({"id": "1", "room": "ROOM"} | fields)
