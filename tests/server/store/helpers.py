from tests.support.entries import HOUR
from tests.support.waiting import eventually


class Ear(list):
    def on_entries(self, after, entries):
        self.append((after, list(entries)))

    def on_chat(self, line):
        self.append(line)

    def on_presence(self):
        self.append("presence")

    def on_erased(self):
        self.append("erased")

    def on_subscribed(self):
        self.append("subscribed")


async def passing(store, ms):
    until = store.now() + ms
    await eventually(lambda: store.now() > until)


async def take(store, prefix, lease_ms=HOUR):
    """The marks that can be taken now, but for those that other tests have left."""
    return [mark for mark in await store.marks.take(5000, lease_ms) if mark.room.startswith(prefix)]
