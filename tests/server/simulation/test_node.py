"""Particular turns of events that a random search would seldom meet, or could not judge."""

from contextlib import closing
from unittest.mock import AsyncMock, patch

import pytest

from hopstar_protocol import events, requests
from hopstar_protocol.values import TimeControl
from hopstar_server.store.contract import EMPTY, Unavailable
from tests.server.simulation.scripted import ask, start_game
from tests.server.simulation.store import Weather
from tests.server.simulation.world import World

BLITZ = TimeControl(total_ms=3000)


@pytest.fixture
def world():
    with closing(World()) as world:
        yield world
        assert not world.ledger.violations


def test_a_quick_match_finds_someone_who_has_long_been_waiting_on_another_node(world):
    ann, ben, *_ = world.guests
    first = ask(world, ann, requests.Match, game="diamond")
    world.wait(10)
    assert ask(world, ben, requests.Match, game="diamond").ok.room == first.ok.room


def test_a_repeated_match_keeps_its_seat_when_the_room_that_it_passed_over_comes_to_life(world):
    ann, ben, *_ = world.guests
    ann.connect(world.nodes[1])
    deserted = ask(world, ann, requests.Match, game="diamond").ok.room
    ann.disconnect()
    world.wait(5)
    asked = ask(world, ben, requests.Match, game="diamond")
    assert asked.ok.room != deserted

    ann.connect(world.nodes[1])
    world.wait(1)
    ben.repeat(asked)
    world.wait(1)
    assert asked.replies == [asked.ok, asked.ok]


def test_a_rematch_outlasts_a_sweep_while_the_store_is_slow(world, monkeypatch):
    ann, _, code = start_game(world)
    ask(world, ann, requests.Resign, room=code)
    for delay in (1.4, 1.3, 1.2, 1.1):
        monkeypatch.setattr(world.backend, "delay", lambda delay=delay: delay)
        asked = ann.ask(requests.Rematch, room=code)
        world.wait(20)
        code = asked.replies[0].room
        monkeypatch.undo()
        ask(world, ann, requests.Start, room=code)
        ask(world, ann, requests.Resign, room=code)
        assert ann.views[code].status == "ended"


def test_a_node_that_missed_a_return_does_not_move_for_the_player(world):
    ann, ben, code = start_game(world, cover_after_ms=1000, cpu_pace_ms=0)
    ann.disconnect()
    world.wait(0.5)
    assert ben.presence[code].connected == (1,)
    world.nodes[1].context.store.deaf = True
    ann.connect(world.nodes[0])
    world.wait(10)
    assert ben.views[code].ply == 0


def test_an_outage_does_not_count_as_absence(world):
    ann, ben, code = start_game(world, cover_after_ms=5000)
    ann.disconnect()
    world.wait(1)
    for store in world.backend.stores:
        store.cut_off()
    world.wait(60)
    for store in world.backend.stores:
        store.reconnect()
    world.wait(4.5)
    assert ben.views[code].ply == 0
    world.wait(1)
    assert ben.views[code].covered == (0,)


def test_chat_that_could_not_be_read_after_an_outage_still_arrives(world):
    ann, ben, code = start_game(world)
    world.nodes[1].context.store.cut_off()
    ask(world, ann, requests.Say, room=code, phrase="hello")
    world.backend.weather = Weather(failing=1)
    world.nodes[1].context.store.reconnect()
    world.wait(1)
    world.backend.weather = Weather()
    world.wait(5)
    assert [line.phrase for line in ben.chat] == ["hello"]


def test_chat_whose_reply_was_lost_reaches_the_watchers_on_its_own_node(world, monkeypatch):
    ann, ben, code = start_game(world)
    ben.connect(world.nodes[0])
    world.wait(1)
    store = world.nodes[0].context.store
    say = store.chat.add

    async def say_and_fail(*arguments):
        await say(*arguments)
        raise Unavailable

    monkeypatch.setattr(store.chat, "add", say_and_fail)
    ask(world, ann, requests.Say, room=code, phrase="hello")
    ann.connect(world.nodes[2])
    world.wait(5)
    assert [line.phrase for line in ben.chat] == ["hello"]


def test_a_repeated_create_makes_the_same_room_again_after_a_failover_has_lost_it(world):
    ann = world.guests[0]
    asked = ask(world, ann, requests.Create, game="diamond", seats=("me", "open"))
    world.backend.lose(asked.ok.room, 1)
    ann.repeat(asked)
    world.wait(0.2)
    assert asked.replies == [asked.ok, asked.ok]
    assert ann.views[asked.ok.room].seq == world.backend.tip(asked.ok.room).seq == 1


def test_resuming_reads_only_the_gap(world):
    ann, ben, code = start_game(world)
    ben.disconnect()
    world.move(ann, code)
    world.wait(0.2)
    store = world.nodes[0].context.store
    with (
        patch.object(store.log, "read", wraps=store.log.read) as read,
        patch.object(ben, "hear", wraps=ben.hear) as hear,
    ):
        ben.connect(world.nodes[0])
        world.wait(0.2)
    assert isinstance(hear.call_args_list[0].args[0], events.Moved)
    assert EMPTY not in [call.args[1] for call in read.call_args_list]


@pytest.mark.parametrize("mark", ["", "0" * 16, "0" * 15, "not hexadecimal!", "０" * 16])
def test_resuming_from_a_mark_that_is_not_the_logs_gets_a_snapshot(world, mark):
    _, _, code = start_game(world)
    cho = world.guests[2]
    ask(world, cho, requests.Watch, room=code, after=1, mark=mark)
    assert cho.views[code].status == "playing"


def test_a_game_is_not_held_for_a_host_who_has_only_just_arrived_on_another_node(world):
    ann, ben, *_ = world.guests
    created = ann.ask(requests.Create, game="diamond", seats=("me", "open"), clock=BLITZ)
    world.wait(0.02)
    ben.ask(requests.Join, room=created.ok.room)
    world.wait(1)
    assert not world.ledger.happenings["gathered"]
    assert ben.views[created.ok.room].clocks.since


def test_a_rematch_waits_for_an_asker_who_has_gone_and_returns_on_any_node(world):
    ann, ben, code = start_game(world, clock=BLITZ)
    ask(world, ann, requests.Resign, room=code)
    following = ask(world, ann, requests.Rematch, room=code).ok.room
    ask(world, ben, requests.Watch, room=following)
    ann.disconnect()
    world.wait(60)
    ben.ask(requests.Rematch, room=code)
    world.wait(600)
    view = ben.views[following]
    assert (view.status, view.ply, view.seats[0].late) == ("playing", 0, True)
    ann.connect(world.nodes[2])
    world.wait(1)
    assert ben.views[following].clocks.since


def heard(guest):
    return list({line.key: line.text for line in guest.chat}.values())


def test_chat_flows_both_ways_until_a_rematch_starts(world):
    ann, ben, code = start_game(world)
    ask(world, ann, requests.Resign, room=code)
    following = ask(world, ann, requests.Rematch, room=code).ok.room
    ask(world, ann, requests.Unwatch, room=code)
    ask(world, ann, requests.Say, room=following, text="Again?")
    ask(world, ben, requests.Say, room=code, text="After tea")
    assert heard(ann) == heard(ben) == ["Again?", "After tea"]
    ask(world, ann, requests.Start, room=following)
    ask(world, ann, requests.Say, room=following, text="Too late")
    ask(world, ben, requests.Say, room=code, text="Oh")
    assert (heard(ann)[2:], heard(ben)[2:]) == (["Too late"], ["Oh"])


def test_private_chat_does_not_cross_to_a_rematch_that_was_made_public(world):
    for store in world.backend.stores:
        store.lobby = AsyncMock()
    ann, ben, code = start_game(world)
    ask(world, ann, requests.Resign, room=code)
    following = ask(world, ann, requests.Rematch, room=code).ok.room
    ask(world, ann, requests.Configure, room=following, public=True, chat="text")
    cho = world.guests[2]
    ask(world, cho, requests.Watch, room=following)
    ask(world, ben, requests.Say, room=code, text="We are at grandma's")
    ask(world, cho, requests.Say, room=following, text="Hello")
    assert (heard(ben), heard(cho)) == (["We are at grandma's"], ["Hello"])


def test_a_player_looking_at_a_rematch_invitation_is_no_spectator(world):
    ann, ben, code = start_game(world)
    ask(world, ann, requests.Resign, room=code)
    following = ask(world, ann, requests.Rematch, room=code).ok.room
    ask(world, ben, requests.Watch, room=following)
    ask(world, world.guests[2], requests.Watch, room=following)
    assert ann.presence[following].watching == 1


def test_what_spectators_said_reaches_the_players_when_the_game_ends(world):
    ann, ben, code = start_game(world)
    cho = world.guests[2]
    ask(world, cho, requests.Watch, room=code)
    ask(world, cho, requests.Say, room=code, text="Hop left")
    assert ann.chat == ben.chat == []
    ask(world, ann, requests.Resign, room=code)
    assert [[line.text for line in one.chat] for one in (ann, ben, cho)] == [["Hop left"]] * 3
