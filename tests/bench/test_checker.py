"""The checker passes a true history, and names each way of spoiling it."""

import pytest

from bench.chaos.checker import Stored, check
from bench.chaos.journal import Journal, Shown, Told
from hopstar_engine import new_game

FIRST_MOVE = 2
"""The index in the log. The client's `heard` has that move at 1."""


@pytest.fixture
def log():
    state = new_game("diamond")
    opened = {"game": "diamond", "options": {}, "first": {"position": state.position}}
    log = [Stored(b"open", {"type": "opened", **opened}), Stored(None, {"type": "started"})]
    for ply in range(4):
        seat, move = state.turn, state.legal_moves()[0]
        state = state.play(move)
        moved = {"ply": ply, "seat": seat, "move": move, "position": state.position}
        log.append(Stored(bytes([ply + 1]), {"type": "moved", "turn": state.turn, **moved}))
    return [*log, Stored(b"resign", {"type": "ended"})]


@pytest.fixture
def journal(log):
    told = [Told(seq, e.event.get("ply"), e.event.get("move")) for seq, e in enumerate(log, 1)]
    mine = [(event.ply, event.move) for event in told if event.ply in (0, 2)]
    return Journal("ROOM", "Ann", [Shown(2, ()), *told[FIRST_MOVE:]], mine)


def kinds(log, journal):
    return {finding.kind for finding in check({"ROOM": log}, [journal])}


def late_arrival(log):
    """A client that has seen only the end, so that the log alone is judged."""
    moves = tuple(entry.event["move"] for entry in log if "move" in entry.event)
    return Journal("ROOM", "Ben", [Shown(len(log), moves)])


def test_a_true_history_has_no_finding(log, journal):
    assert check({"ROOM": log}, [journal, late_arrival(log)]) == []


def test_a_snapshot_may_carry_a_client_over_a_gap(log, journal):
    journal.heard[1:3] = [Shown(4, tuple(told.move for told in journal.heard[1:3]))]
    assert kinds(log, journal) == set()


def test_a_client_need_not_stay_for_the_rematch(log, journal):
    assert kinds([*log, Stored(None, {"type": "rematched"})], journal) == set()


def test_an_acknowledged_move_that_the_log_lacks_is_lost(log, journal):
    journal.acknowledged.append((4, "a1-a2"))
    assert kinds(log, journal) == {"lost"}


def test_a_seen_move_that_the_log_has_replaced_is_lost(log, journal):
    journal.heard[2] = journal.heard[2]._replace(move="a1-a2")
    assert kinds(log, journal) == {"lost"}


def test_an_event_past_the_end_of_the_log_is_lost(log, journal):
    journal.heard.append(Told(len(log) + 1))
    assert kinds(log, journal) == {"lost"}


def test_a_snapshot_with_other_moves_is_a_loss(log):
    assert kinds(log, Journal("ROOM", "Ben", [Shown(len(log), ("a1-a2",))])) == {"lost"}


def test_a_snapshot_that_goes_back_is_a_loss(log, journal):
    journal.heard[3:3] = journal.heard[:3]
    assert kinds(log, journal) == {"lost"}


def test_a_log_that_skips_a_ply_has_lost_it(log):
    del log[FIRST_MOVE + 1]
    assert kinds(log, late_arrival(log)) == {"lost"}


def test_a_room_with_no_log_is_lost(journal):
    assert [finding.kind for finding in check({}, [journal])] == ["lost"]


def test_an_event_that_came_twice_is_doubled(log, journal):
    journal.heard.insert(3, journal.heard[1])
    assert kinds(log, journal) == {"doubled"}


def test_a_ply_stored_twice_is_doubled(log):
    log.insert(FIRST_MOVE, log[FIRST_MOVE]._replace(key=None))
    assert kinds(log, late_arrival(log)) == {"doubled"}


def test_a_request_that_took_effect_twice_is_doubled(log, journal):
    log[FIRST_MOVE + 2] = log[FIRST_MOVE + 2]._replace(key=log[FIRST_MOVE].key)
    assert kinds(log, journal) == {"doubled"}


def test_a_room_that_nobody_was_told_of_is_doubled(log, journal):
    findings = check({"ROOM": log, "TWIN": log[:1]}, [journal])
    assert [(finding.kind, finding.room) for finding in findings] == [("doubled", "TWIN")]


def test_events_that_changed_places_are_reordered(log, journal):
    journal.heard[1:3] = reversed(journal.heard[1:3])
    assert kinds(log, journal) == {"reordered"}


def test_a_skipped_event_is_out_of_order(log, journal):
    del journal.heard[2]
    assert kinds(log, journal) == {"reordered"}


def test_plies_that_changed_places_in_the_log_are_reordered(log):
    log[FIRST_MOVE : FIRST_MOVE + 2] = reversed(log[FIRST_MOVE : FIRST_MOVE + 2])
    assert kinds(log, late_arrival(log)) == {"reordered"}


@pytest.mark.parametrize("change", [{"move": "a1-a2"}, {"seat": 1}, {"position": "other"}])
def test_a_move_against_the_rules_is_illegal(log, change):
    log[FIRST_MOVE].event.update(change)
    assert kinds(log, late_arrival(log)) == {"illegal"}


def test_a_game_that_never_ended_is_stuck(log):
    assert kinds(log[:-1], late_arrival(log[:-1])) == {"stuck"}


def test_a_client_that_never_got_the_last_event_is_stuck(log, journal):
    del journal.heard[-1]
    assert kinds(log, journal) == {"stuck"}
