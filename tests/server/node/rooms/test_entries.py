import msgspec
import pytest

from hopstar_server.node.rooms import entries
from hopstar_server.room import events
from hopstar_server.store.contract import EMPTY, Unreadable


def test_a_later_version_reads_a_log_that_has_both_formats(monkeypatch):
    (old,), stored = entries.encode(EMPTY, [events.Rematched("OLD")], 1, None)
    monkeypatch.setattr(entries, "FORMAT", 2)
    monkeypatch.setattr(entries, "_PREFIX", b"H\x02")
    (new,), more = entries.encode(old.tip, [events.Rematched("NEW")], 2, None)
    assert list(entries.decode(EMPTY, stored + more)) == [old, new]


def test_an_event_that_only_a_later_version_knows_is_not_taken_for_damage():
    class Novel(msgspec.Struct, tag="novel"):
        pass

    _, stored = entries.encode(EMPTY, [Novel()], 1, None)
    with pytest.raises(Unreadable) as refused:
        list(entries.decode(EMPTY, stored))
    assert refused.value.reason == "newer_format"
