"""What must be true of a world some time after its last fault."""

from hopstar_server.node.node import SWEEP_SECONDS
from hopstar_server.node.rooms import entries
from hopstar_server.store.contract import EMPTY, LEASE_MS
from tests.server.simulation.store import Weather

_WAIT_MS = 5000
"""Longer than a paused clock waits, and than the machine's tables wait to cover a seat."""
# A dead node's lease must run out first, and a sweep must notice.
_RECOVERY_SECONDS = (LEASE_MS + _WAIT_MS) / 1000 + SWEEP_SECONDS
_SLACK_MS = 1000


def require_recovery(world):
    backend = world.backend
    backend.weather = Weather()
    for store in backend.stores:
        store.reconnect()
    world.wait(_RECOVERY_SECONDS)
    online = [guest for guest in world.guests if guest.link]
    assert not any(guest.unanswered for guest in online), "a request has no reply"

    watched = {code for guest in online for code in guest.views}
    tips = {code: backend.tip(code) for code in watched}
    assert all(tip.seq for tip in tips.values()), "a watcher was not told that a room is gone"
    present = {
        code: {guest.who.player for guest in online if code in guest.views} for code in watched
    }
    owing = [code for code in watched if _owes_an_event(world, tips[code], present[code])]
    world.wait(3)
    for code in owing:
        assert backend.tip(code) != tips[code], "a room is stuck"
    for guest in online:
        for code, view in guest.views.items():
            marks = [entry.tip for entry in entries.decode(EMPTY, backend.logs[code])]
            recent = map(entries.mark, marks[tips[code].seq - 1 :])
            assert view.mark in recent, "a watcher is stuck"
            connected = tuple(
                number
                for number, seat in enumerate(view.seats)
                if seat.kind != "open" and seat.player in present[code]
            )
            assert guest.presence[code].connected == connected, "presence is wrong"


def require_nothing_kept(world):
    for guest in world.guests:
        guest.disconnect()
    world.wait(4 * SWEEP_SECONDS)
    for node in world.nodes:
        assert not node.rooms, "a room that everyone has left is still open"
        assert not node.context.store.listeners, "a room that everyone has left is subscribed"


def _owes_an_event(world, tip, present):
    """Worked out afresh, not by the room's own deadlines."""
    room, now = world.ledger.commits[entries.mark(tip)].room, world.backend.now()
    if room.status == "waiting":
        starts_at = room.opened.starts_at
        return starts_at and starts_at < now and any(seat.player for seat in room.seats)
    if room.status == "ended":
        return False
    seat, clocks = room.seats[room.turn], room.clocks
    if seat.kind == "cpu":
        return True
    if any(other.late for other in room.seats):
        return all(other.player in present for other in room.seats if other.kind == "person")
    if clocks and clocks.since and clocks.since + clocks.left_ms[room.turn] + _SLACK_MS < now:
        return True
    if clocks and clocks.since is None:
        return True
    others_wait = any(other.kind == "person" and other.player in present for other in room.seats)
    cover_ms = room.settings.cover_after_ms
    return cover_ms and cover_ms < _WAIT_MS and seat.player not in present and others_wait
