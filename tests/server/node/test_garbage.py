import gc
import time
import weakref

import pytest

from hopstar_server.node.garbage import GarbageCollector

HOUR = 3600


class Loop:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def pythons_own_schedule_afterwards():
    yield
    gc.unfreeze()
    gc.enable()


def old_garbage(collector):
    loop = Loop()
    collector.step(time.monotonic())
    return weakref.ref(loop)


def test_new_garbage_goes_at_the_next_step():
    collector = GarbageCollector(lambda: 5000)
    garbage = weakref.ref(Loop())
    assert garbage()
    collector.step(time.monotonic())
    assert garbage() is None


@pytest.mark.parametrize(("connections", "spared", "walked"), [(5000, 23, 25), (3, 0.1, 0.2)])
def test_the_whole_heap_is_walked_seldom_unless_it_is_small(connections, spared, walked):
    collector = GarbageCollector(lambda: connections)
    garbage = old_garbage(collector)
    collector.step(time.monotonic() + spared * HOUR)
    assert garbage()
    collector.step(time.monotonic() + walked * HOUR)
    assert garbage() is None
