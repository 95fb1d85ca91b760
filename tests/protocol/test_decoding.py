"""What the decoder takes, and what it says of the rest."""

from typing import get_args

import pytest

from hopstar_protocol import Refusal, messages, requests
from hopstar_protocol.codes import ALPHABET, make_code, read_code
from hopstar_protocol.encoding import JSON, MSGPACK, read_request, request_id
from tests.protocol import samples

ENCODINGS = {"json": JSON, "msgpack": MSGPACK}
CODE = "K7MQ2XW9BD"
GOOD = {request["type"]: request for request in samples.requests(CODE, record=b"\xff\0")}


def read(message, encoding):
    return read_request(ENCODINGS[encoding].decode(samples.encode(message, encoding)))


def test_every_type_of_request_reads_the_same_in_both_encodings():
    decoded = [read(request, "json") for request in GOOD.values()]
    assert decoded == [read(request, "msgpack") for request in GOOD.values()]
    assert set(map(type, decoded)) == set(get_args(messages.AnyRequest))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_unknown_fields_are_ignored(encoding):
    assert read(GOOD["ping"] | {"later": {"a": [1]}}, encoding) == requests.Ping(id="ping")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("ping", "type", "pong"),
        ("ping", "type", ["ping"]),
        ("ping", "id", ""),
        ("ping", "id", 1),
        ("ping", "id", "x" * 65),
        ("hello", "token", "short"),
        ("hello", "token", "x" * 16 + "\n"),
        ("hello", "name", "Ann\nBen"),
        ("hello", "name", "\x1b[2J"),
        ("hello", "name", "\u202ennA"),
        ("move", "ply", "0"),
        ("move", "ply", -1),
        ("move", "ply", True),
        ("move", "move", ["n1", "l6"]),
        ("create", "seats", []),
        ("create", "seats", ["me"] * 7),
        ("create", "colors", ["pink"]),
        ("create", "options", {"players": [2]}),
        ("create", "clock", {}),
        ("create", "clock", {"per_move_ms": 5}),
        ("say", "text", "\u3000"),
        ("say", "text", "x" * 201),
        ("say", "phrase", "hello"),
        ("import", "data", 5),
        ("create", "pace", "fast"),
        ("create", "cover_turns", 0),
        ("hello", "device", "a\nb"),
        ("games", "current", True),
        ("games", "result", "won"),
        ("link", "device", "a\nb"),
        ("subscribe", "endpoint", "https://push.invalid/a b"),
        ("subscribe", "auth", "+/"),
    ],
)
def test_a_wrong_field_is_named(encoding, kind, field, value):
    with pytest.raises(Refusal, match=f"`{field}") as refusal:
        read(GOOD[kind] | {field: value}, encoding)
    assert refusal.value.code == "bad_request"


@pytest.mark.parametrize("field", ["type", "id", "room", "ply", "move"])
def test_a_missing_field_is_named(field):
    with pytest.raises(Refusal, match=f"`{field}`"):
        read({name: value for name, value in GOOD["move"].items() if name != field}, "json")


@pytest.mark.parametrize("name", ["山田\u3000花子", "👩\u200d👧", "<b>O'Neil</b>", "مريم", "Zoë"])
def test_a_name_may_be_in_any_script(name):
    for encoding in ENCODINGS:
        assert read(GOOD["hello"] | {"name": name}, encoding).name == name


@pytest.mark.parametrize(
    ("encoding", "data"),
    [
        (JSON, b""),
        (JSON, b"[]"),
        (JSON, b'{"id": "\xff"}'),
        (JSON, b'{"id": "\\ud800"}'),
        (JSON, b"{} {}"),
        pytest.param(JSON, b"[" * 60_000, id="deep json"),
        pytest.param(MSGPACK, b"\x91" * 60_000, id="deep msgpack"),
        (MSGPACK, b"\xdd\xff\xff\xff\xff"),
        (MSGPACK, b"\x81\x80\x01"),
        (MSGPACK, b"\xc1"),
        (MSGPACK, b'{"type": "ping"}'),
    ],
)
def test_what_is_not_a_map_is_a_bad_request(encoding, data):
    with pytest.raises(Refusal) as refusal:
        encoding.decode(data)
    assert refusal.value.code == "bad_request"


def test_a_wrong_request_is_answered_by_its_id_if_it_has_one():
    assert request_id({"id": "7", "type": 5}) == "7"
    assert [request_id(fields) for fields in ({}, {"id": 7}, {"id": "x" * 65})] == [None] * 3


@pytest.mark.parametrize(
    "typed",
    [
        "k7mq2xw9bd",
        " K7MQ2 XW9BD\n",
        "K7MQ2-XW9BD",
        "K7MQ2–XW9BD",
        "ｋ７ｍｑ２ーｘｗ９ｂｄ",
        "Ｋ７ＭＱ２\u3000ＸＷ９ＢＤ",
        "\ufeffK7MQ2\u200b\xa0XW9BD",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == CODE


@pytest.mark.parametrize("typed", ["", CODE[:-1], CODE + "B", "K7MQ2XW9B0", "K7MQ2XW9B}"])
def test_what_is_not_a_code_is_told_what_one_is(typed):
    with pytest.raises(Refusal, match=ALPHABET):
        read_code(typed)


def test_codes_that_are_made_read_back_as_themselves():
    codes = [make_code(bytes([number]) * 32) for number in range(256)]
    assert [read_code(code.lower()) for code in codes] == codes
    assert len(set(codes)) == 256
