"""A move survives as long as either the store or a node that saw it does."""

from contextlib import closing
from dataclasses import replace

import pytest

from hopstar_protocol import requests
from tests.server.simulation.scripted import start_game
from tests.server.simulation.world import World

KEPT_SECONDS = 60


@pytest.fixture
def world():
    with closing(World(repair_seconds=KEPT_SECONDS)) as world:
        yield world
        assert not world.ledger.violations


def play(world, code, moves):
    for _ in range(moves):
        world.move(world.guests[world.guests[0].views[code].turn], code)
        world.wait(0.1)
    return list(world.backend.logs[code])


def kept(node):
    return sum(len(tail.entries) for tail in node.context.repair._tails.values())


def test_two_nodes_that_repair_at_once_put_each_entry_back_once(world):
    ann, ben, code = start_game(world)
    log = play(world, code, 6)
    views = ann.views[code], ben.views[code]
    world.backend.fail_over(code, 4)
    world.wait(0.1)
    assert world.backend.logs[code] == log
    assert world.ledger.happenings["repaired"] == 1
    world.wait(5)
    assert ann.views[code] is views[0]
    assert ben.views[code] is views[1]


def test_a_loss_that_nothing_announces_is_repaired_before_the_next_decision(world):
    ann, _, code = start_game(world)
    log = play(world, code, 4)
    world.backend.lose(code, 3)
    assert play(world, code, 1)[:-1] == log
    assert ann.views[code].ply == 5


def test_a_node_that_saw_less_waits_for_the_one_that_saw_more(world):
    ann, ben, code = start_game(world)
    world.nodes[1].context.store.deaf = True
    log = play(world, code, 1)
    world.nodes[0].context.store.cut_off()
    world.backend.fail_over(code, 1)
    resigned = ben.ask(requests.Resign, room=code)
    world.wait(1)
    world.nodes[0].context.store.reconnect()
    world.wait(2)
    assert resigned.replies
    assert world.backend.logs[code][: len(log)] == log
    assert (ann.views[code].ply, ann.views[code].status) == (1, "ended")


def test_if_another_node_has_appended_first_the_store_wins_and_all_agree(world):
    ann, ben, code = start_game(world)
    world.nodes[1].context.store.deaf = True
    play(world, code, 1)
    world.nodes[0].context.store.cut_off()
    world.backend.fail_over(code, 1)
    ben.ask(requests.Resign, room=code)
    world.wait(5)
    world.nodes[0].context.store.reconnect()
    world.wait(5)
    assert ann.views[code] == ben.views[code]
    assert (ann.views[code].ply, ann.views[code].status) == (0, "ended")


@pytest.mark.parametrize("announced", [True, False])
def test_a_room_that_everybody_has_left_is_repaired_too(world, announced):
    ann, ben, code = start_game(world)
    log = play(world, code, 3)
    ann.disconnect()
    ben.disconnect()
    world.wait(20)
    assert not any(node.rooms for node in world.nodes)
    if announced:
        world.backend.fail_over(code, 2)
    else:
        world.backend.lose(code, 2)
        ann.connect(world.nodes[0])
    world.wait(1)
    assert world.backend.logs[code] == log


def test_a_room_that_a_failover_lost_whole_comes_back(world):
    *_, code = start_game(world)
    log = play(world, code, 2)
    world.backend.fail_over(code, 99)
    world.wait(1)
    assert world.backend.logs[code] == log


def test_a_deleted_room_stays_gone_through_a_failover(world):
    ann, _, code = start_game(world)
    world.backend.delete(code)
    world.backend.fail_over(code, 0)
    world.wait(10)
    assert not world.backend.logs[code]
    assert code not in ann.views


def test_a_room_that_vanishes_from_a_store_that_never_stopped_stays_gone(world):
    ann, _, code = start_game(world)
    world.backend.lose(code, 99)
    world.wait(5)
    world.backend.fail_over(code, 0)
    world.wait(5)
    assert not world.backend.logs[code]
    assert code not in ann.views


def test_a_room_whose_time_ran_out_during_the_outage_stays_gone(world):
    for node in world.nodes:
        node.context.lifetimes = node.context.lifetimes._replace(playing=10_000)
    *_, code = start_game(world)
    world.wait(11)
    world.backend.fail_over(code, 99)
    world.wait(5)
    assert not world.backend.logs[code]


def test_entries_are_kept_for_one_period_at_least_and_two_at_most(world):
    *_, code = start_game(world)
    log = play(world, code, 2)
    world.wait(KEPT_SECONDS)
    assert kept(world.nodes[0]) == len(log)
    play(world, code, 2)
    world.wait(KEPT_SECONDS)
    assert kept(world.nodes[0]) == 2
    world.wait(KEPT_SECONDS)
    assert not world.nodes[0].context.repair._tails


def test_an_outage_of_any_length_ages_nothing(world):
    *_, code = start_game(world)
    log = play(world, code, 2)
    for store in world.backend.stores:
        store.cut_off()
    world.wait(5 * KEPT_SECONDS)
    world.backend.fail_over(code, 2)
    for store in world.backend.stores:
        store.reconnect()
    world.wait(1)
    assert world.backend.logs[code] == log


def test_the_limit_on_bytes_shortens_the_period(world):
    repair = world.nodes[0].context.repair
    repair._limits = replace(repair._limits, repair_bytes=4000)
    *_, code = start_game(world)
    for _ in range(20):
        log = play(world, code, 2)
        world.wait(1)
    assert sum(map(len, log)) > 8000
    assert 0 < sum(map(len, repair._tails[code].entries)) < 5500


def test_a_backup_older_than_what_the_nodes_keep_is_taken_as_it_is(world):
    ann, _, code = start_game(world)
    backup = play(world, code, 2)
    play(world, code, 2)
    world.wait(2 * KEPT_SECONDS + 1)
    play(world, code, 2)
    world.backend.fail_over(code, 4)
    world.wait(8)
    assert world.backend.logs[code] == backup
    assert ann.views[code].ply == 2
