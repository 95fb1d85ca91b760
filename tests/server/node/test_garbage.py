import gc
import sys
import weakref

import pytest

from hopstar_server.node.garbage import GarbageCollector


class Loop:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def pythons_own_schedule_afterwards():
    yield
    gc.unfreeze()
    gc.enable()


def ballast(share_of_the_heap):
    return [[] for _ in range(int(sys.getallocatedblocks() * share_of_the_heap))]


def assert_collects_on_growth(collector):
    garbage = weakref.ref(Loop())
    rooms = ballast(0.7)
    assert garbage()
    collector.step()
    assert rooms
    assert garbage() is None


def test_a_heap_that_is_only_replaced_is_never_walked():
    collector = GarbageCollector()
    garbage = weakref.ref(Loop())
    for _ in range(12):
        rooms = ballast(0.1)
        collector.step()
        del rooms
    assert garbage()


def test_garbage_goes_once_the_heap_has_grown():
    assert_collects_on_growth(GarbageCollector())


def test_growth_counts_from_the_lull_and_not_from_the_peak_before_it():
    collector = GarbageCollector()
    rooms = ballast(1)
    collector.step()
    del rooms
    collector.step()
    assert_collects_on_growth(collector)


def test_python_keeps_its_own_schedule_if_it_cannot_tell_the_heaps_size(monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    GarbageCollector()
    assert gc.isenabled()
