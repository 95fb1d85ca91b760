"""Whatever this version can store is in some sample, and whatever is in one is still read."""

import re
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from hopstar_engine.games import GAMES
from hopstar_protocol.values import ChatLine
from hopstar_server.room.events import Event
from hopstar_server.store.contract import HEAD_BYTES
from tests.client.web.person import WEB
from tests.compatibility.samples import (
    SAMPLES,
    STORES,
    browser_data,
    records_of,
    rooms_of,
    stored_bytes,
)
from tests.compatibility.test_browser_cards import TABLETS
from tests.compatibility.test_browser_download import DOWNLOADS
from tests.compatibility.test_browser_family import FAMILIES
from tests.compatibility.test_browser_puzzles import SOLVERS


def fields_of(kind, path):
    """Each path into a type, such as `moved.clocks.since`, and its field: `Clocks.since`."""
    match kind:
        case inspect.StructType():
            for field in kind.fields:
                yield f"{path}.{field.encode_name}", f"{kind.cls.__name__}.{field.name}"
                yield from fields_of(field.type, f"{path}.{field.encode_name}")
        case inspect.UnionType():
            for member in kind.types:
                yield from fields_of(member, path)
        case inspect.VarTupleType() | inspect.ListType():
            yield from fields_of(kind.item_type, path)


def paths_in(value, path):
    """Each path into a stored value. What is in `options` and `facts` is up to each game."""
    if isinstance(value, list):
        for item in value:
            yield from paths_in(item, path)
    elif isinstance(value, dict) and not path.endswith((".options", ".facts")):
        for name, item in value.items():
            yield f"{path}.{name}"
            yield from paths_in(item, f"{path}.{name}")


def sampled_paths(store):
    for sample in SAMPLES:
        entries, lines = stored_bytes(sample, store)
        for entry in entries:
            _, _, event = msgspec.msgpack.decode(entry[HEAD_BYTES:])
            kind = event.pop("type")
            yield from (kind, *paths_in(event, kind))
        for line in lines:
            yield from ("chat", *paths_in(msgspec.msgpack.decode(line), "chat"))


def known_fields():
    kinds = {event.__struct_config__.tag: event for event in get_args(Event)} | {"chat": ChatLine}
    for name, kind in kinds.items():
        yield from ((name, name), *fields_of(inspect.type_info(kind), name))


@pytest.mark.parametrize("store", STORES)
def test_every_stored_field_is_still_known(store):
    assert set(sampled_paths(store)) - dict(known_fields()).keys() == set()


@pytest.mark.parametrize("store", STORES)
def test_every_kind_of_event_has_a_sample_of_each_of_its_fields(store):
    known = dict(known_fields())
    assert set(known.values()) - set(map(known.get, sampled_paths(store))) == set()


@pytest.mark.parametrize("store", STORES)
def test_every_game_has_a_room_in_play_and_every_status_a_room(store):
    rooms = [room["snapshot"] for sample in SAMPLES for room in rooms_of(sample, store).values()]
    assert {room["game"] for room in rooms if room["status"] == "playing"} == set(GAMES)
    assert {room["status"] for room in rooms} == {"waiting", "playing", "ended"}


def test_every_game_has_a_record():
    records = [record for sample in SAMPLES for record in records_of(sample).values()]
    assert {record["game"] for record in records} == set(GAMES)


def test_everything_that_the_browser_saves_has_a_sample():
    source = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    sampled = {key.rpartition(".")[2] for sample in SAMPLES for key in browser_data(sample)}
    sampled |= {key.rpartition(".")[2] for one in FAMILIES.values() for key in one["storage"]}
    sampled |= {key.rpartition(".")[2] for one in TABLETS.values() for key in one}
    sampled |= {key.rpartition(".")[2] for one in SOLVERS.values() for key in one}
    sampled |= {key.rpartition(".")[2] for one in DOWNLOADS.values() for key in one}
    assert set(re.findall(r'new Saved\(\s*"(\w+)"', source)) == sampled
