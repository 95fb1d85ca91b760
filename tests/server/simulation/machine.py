"""The steps that Hypothesis may take, and what must hold after each."""

from functools import cache

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_protocol import replies, requests
from hopstar_protocol.values import TimeControl
from hopstar_server.node.rooms import entries
from hopstar_server.room import views
from tests.server.simulation import settling
from tests.server.simulation.store import Weather
from tests.server.simulation.world import GUESTS, NODES, World

_MOST_ROOMS = 4

guests = st.integers(0, len(GUESTS) - 1)
nodes = st.integers(0, NODES - 1)
picks = st.integers(0, 11)
pauses = st.sampled_from((0.4, 0, 0.002, 0.03, 1.5))
weathers = st.sampled_from(
    (
        Weather(0.05, 0.1, 0.3),
        Weather(),
        Weather(0.02, 0, 1),
        Weather(0.3, 0.3, 0.5),
        Weather(1.4, 0.05, 0.2),
    )
)
tables = st.fixed_dictionaries(
    {
        "seats": st.sampled_from(
            (
                ("me", "open"),
                ("me", "open", "cpu:easy"),
                ("me", "open", "open"),
                ("me", "cpu:easy"),
                ("me", "me"),
            )
        ),
        "clock": st.sampled_from(
            (None, TimeControl(per_move_ms=3000), TimeControl(total_ms=8000, increment_ms=500))
        ),
        "cover_after_ms": st.sampled_from((2000, None)),
        "cpu_pace_ms": st.sampled_from((900, 300)),
        "near_the_end": st.booleans(),
    }
)


@cache
def _late_position(players):
    states = [new_game("diamond", {"preset": "ten", "players": players})]
    while states[-1].turn is not None:
        states.append(states[-1].play(choose_move(states[-1], "normal", seed=1)))
    return [state for state in states if not any(state.finished)][-4].position


class Machine(RuleBasedStateMachine):
    """`happenings` counts the events of every run, by kind."""

    def __init__(self, happenings):
        super().__init__()
        self.world = None
        self._happenings = happenings

    @initialize(seed=st.integers(0, 2**32), table=tables, weather=weathers)
    def begin(self, seed, table, weather):
        self.world = World(seed)
        self.create(0, table, 0.1)
        for guest in range(1, len(GUESTS)):
            self.enter(guest, 0, guest <= table["seats"].count("open"), 0.1)
        self.change_weather(weather)

    def teardown(self):
        if self.world:
            try:
                if not self.world.ledger.violations:
                    settling.require_recovery(self.world)
                    self.all_is_well()
                    settling.require_nothing_kept(self.world)
            finally:
                self.world.close()
                self._happenings.update(self.world.ledger.happenings)

    @invariant()
    def all_is_well(self):
        ledger = self.world.ledger
        assert not ledger.violations, ledger.violations[0]
        for node in self.world.nodes:
            for code, live in node.rooms.items():
                if room := live.log.room:
                    mark = entries.mark(live.log.tip)
                    assert mark in ledger.commits, "a copy has what was not committed"
                    same = views.snapshot(code, mark, room) == ledger.snapshot(code, mark)
                    assert same, "a copy is not the fold of its log"

    @rule(guest=guests, table=tables, pause=pauses)
    def create(self, guest, table, pause):
        fields = dict(table)
        position = _late_position(len(table["seats"])) if fields.pop("near_the_end") else None
        self._ask_for_room(guest, requests.Create, {"preset": "ten"}, position=position, **fields)
        self.world.wait(pause)

    @rule(these=st.lists(guests, min_size=1, max_size=3), size=st.integers(2, 3), pause=pauses)
    def match(self, these, size, pause):
        for guest in these:
            self._ask_for_room(guest, requests.Match, {"preset": "ten", "players": size})
            self.world.wait(pause)

    @rule(guest=guests, pick=picks, sit=st.booleans(), pause=pauses)
    def enter(self, guest, pick, sit, pause):
        if codes := list(self.world.backend.logs):
            kind = requests.Join if sit else requests.Watch
            self.world.guests[guest].ask(kind, room=codes[pick % len(codes)])
        self.world.wait(pause)

    @rule(rounds=st.integers(1, 6), pause=pauses)
    def play(self, rounds, pause):
        for _ in range(rounds):
            for guest, view in self._seated("playing"):
                if view.seats[view.turn].player == guest.who.player and not guest.unanswered:
                    self.world.move(guest, view.room)
            self.world.wait(pause)

    @rule(pick=picks, kind=st.sampled_from(("takeback", "draw", "resign")), pause=pauses)
    def interrupt(self, pick, kind, pause):
        for guest, view in _one_of(self._seated("playing"), pick):
            if kind == "resign":
                guest.ask(requests.Resign, room=view.room)
            else:
                guest.ask(requests.Propose, room=view.room, kind=kind)
        self.world.wait(pause)

    @rule(pick=picks, accept=st.sampled_from((True, True, False)), pause=pauses)
    def haggle(self, pick, accept, pause):
        self.play(2, 0.4)
        self.interrupt(pick, "takeback" if pick % 3 else "draw", 0.4)
        for guest, view in self._seated("playing"):
            if view.offer:
                guest.ask(requests.Answer, room=view.room, offer=view.offer.id, accept=accept)
        self.world.wait(pause)

    @rule(pause=pauses)
    def rematch(self, pause):
        for guest, view in self._seated("ended"):
            guest.ask(requests.Rematch, room=view.room)
        self.world.wait(pause)

    @rule(pick=picks, change=st.sampled_from(("leave", "start", "open", "cpu:easy")), pause=pauses)
    def rearrange(self, pick, change, pause):
        for guest, view in _one_of(self._seated("waiting") or self._seated("playing"), pick):
            if change in ("leave", "start"):
                guest.ask(requests.Leave if change == "leave" else requests.Start, room=view.room)
            else:
                guest.ask(requests.Assign, room=view.room, seat=len(view.seats) - 1, to=change)
        self.world.wait(pause)

    @rule(pick=picks, to=guests, pause=pauses)
    def hand_over(self, pick, to, pause):
        for guest, view in _one_of(self._seated("playing"), pick):
            asked = guest.ask(requests.Handover, room=view.room)
            self.world.wait(0.4)
            if isinstance(asked.ok, replies.HandoverOk):
                self.world.guests[to].ask(requests.Join, room=view.room, key=asked.ok.key)
        self.world.wait(pause)

    @rule(guest=guests, node=nodes, pick=picks, pause=pauses)
    def repeat_elsewhere(self, guest, node, pick, pause):
        guest = self.world.guests[guest]
        guest.connect(self.world.nodes[node])
        for asked in _one_of(guest.asked[::-1], pick):
            guest.repeat(asked)
        self.world.wait(pause)

    @rule(node=nodes, pause=pauses)
    def move_and_lose_the_sockets(self, node, pause):
        self.play(1, 0.001)
        for number, guest in enumerate(self.world.guests):
            guest.connect(self.world.nodes[(node + number) % NODES])
        self.world.wait(pause)

    @rule(guest=guests, pause=pauses)
    def go_away(self, guest, pause):
        self.world.guests[guest].disconnect()
        self.world.wait(pause)

    @rule(node=nodes, drain=st.booleans(), pause=pauses)
    def end_node(self, node, drain, pause):
        self.world.replace_node(node, drain)
        self.world.wait(pause)

    @rule(these=st.sets(nodes, min_size=1), seconds=st.sampled_from((0.1, 2, 14)))
    def outage(self, these, seconds):
        stores = [self.world.nodes[node].context.store for node in sorted(these)]
        for store in stores:
            store.cut_off()
        self.play(2, seconds / 2)
        for store in stores:
            store.reconnect()

    @rule(pick=picks, appends=st.integers(1, 4), pause=pauses)
    def lose_entries_unnoticed(self, pick, appends, pause):
        for code in _one_of(list(self.world.backend.logs), pick):
            self.world.backend.lose(code, appends)
        self.world.wait(pause)

    @rule(pick=picks, appends=st.integers(1, 6), node=nodes)
    def fail_over(self, pick, appends, node):
        """With the nodes alive and in reach, all that any of them has lately seen must survive."""
        world, backend = self.world, self.world.backend
        weather, backend.weather = backend.weather, Weather(0.02)
        world.wait(6)
        self.play(2, 0.1)
        for code in _one_of(list(backend.logs), pick):
            tips = [one.rooms[code].log.tip for one in world.nodes if code in one.rooms]
            seen = [tip for tip in tips if backend.after(code, tip) is not None]
            backend.fail_over(code, appends)
            self.move_and_lose_the_sockets(node, 3)
            lost = [tip for tip in seen if backend.after(code, tip) is None]
            world.ledger.require(not lost, "a failover lost what a node had seen")
        backend.weather = weather

    @rule(weather=weathers)
    def change_weather(self, weather):
        self.world.backend.weather = weather

    @rule(seconds=st.sampled_from((1, 4, 16)))
    def wait(self, seconds):
        self.world.wait(seconds)

    def _ask_for_room(self, guest, kind, options, **fields):
        if len(self.world.backend.logs) < _MOST_ROOMS:
            self.world.guests[guest].ask(kind, game="diamond", options=options, **fields)

    def _seated(self, status):
        return [
            (guest, view)
            for guest in self.world.guests
            for view in guest.views.values()
            if view.status == status and guest.who.player in (seat.player for seat in view.seats)
        ]


def _one_of(items, pick):
    return [items[pick % len(items)]] if items else []
