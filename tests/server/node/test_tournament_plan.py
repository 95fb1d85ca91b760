"""What a tournament does by itself as time passes."""

from msgspec.structs import replace

from hopstar_protocol.tournaments import Terms
from hopstar_protocol.values import TimeControl
from hopstar_server.archive.tournament_rows import Entrant, Pairing, Record
from hopstar_server.node.tournaments import plan

SECOND, MINUTE, DAY = 1000, 60_000, 86_400_000
TERMS = Terms(
    *("diamond", {}, "swiss", 2, "cpu", "normal", 0, TimeControl(per_move_ms=MINUTE), "phrases"),
    *(MINUTE, True, None, (2, 0), 2, ()),
)


def after_round_one(statuses="in in in in in in", **fields):
    """Players a to f, whose games ended at time 0."""
    entrants = {
        number: Entrant(number, "abcdef"[number - 1], None, status, True, 0)
        for number, status in enumerate(statuses.split(), 1)
    }
    games = tuple(Pairing(1, n, str(n), (n, n + 1), (1, 2)) for n in range(1, len(entrants), 2))
    named = {"tournament": "T", "title": None, "club": None, "organiser": "o", "secret": ""}
    record = Record(**named, terms=TERMS, capacity=40, rounds=3, active_at=0, status="playing")
    return replace(
        record, **{"round": 1, "paired": 1, "entrants": entrants, "pairings": games} | fields
    )


def arena(**fields):
    terms = replace(TERMS, system="arena", duration_ms=30 * MINUTE)
    return after_round_one("in in in in", terms=terms, rounds=None, ends_at=30 * MINUTE, **fields)


def action(record, now, here="abcdef"):
    return plan.next_step(record, plan.available(record, here), now).action


def test_the_next_round_comes_after_a_break_and_none_after_the_last():
    assert action(after_round_one(), 7 * SECOND) == "sleep"
    assert action(after_round_one(), 8 * SECOND) == "pair"
    assert action(after_round_one(rounds=1), 0) == "end"


def test_by_link_a_round_waits_ten_minutes_for_a_second_player():
    record = after_round_one("in absent")
    assert action(record, 8 * SECOND, here="a") == "wait_for_players"
    record = replace(record, waiting_for="players")
    assert action(record, 9 * MINUTE, here="a") == "sleep"
    assert action(record, 9 * MINUTE, here="b") == "pair"
    assert action(record, 11 * MINUTE, here="a") == "end"


def test_it_ends_at_once_when_too_few_could_ever_come():
    assert action(after_round_one("in left removed gone"), 0) == "end"


def test_a_club_goes_on_without_a_few_within_fifteen_seconds():
    record = after_round_one(club="C")
    assert action(record, 8 * SECOND, here="abcde") == "sleep"
    assert action(record, 12 * SECOND, here="abc") == "pair"


def test_a_class_that_has_gone_to_lunch_loses_no_round():
    record = after_round_one("in in absent absent absent absent", club="C")
    assert action(record, 12 * SECOND, here="ab") == "wait_for_players"
    record = replace(record, waiting_for="players")
    assert action(record, MINUTE, here="abcde") == "sleep"
    assert action(record, MINUTE) == "pair"
    assert action(record, 11 * MINUTE, here="") == "wait_for_organiser"
    assert action(replace(record, waiting_for="organiser"), DAY) == "sleep"


def test_one_that_is_forgotten_ends_after_two_weeks():
    by_hand = replace(TERMS, auto_rounds=False)
    for fields in {"status": "waiting"}, {"paused_at": 0}, {"terms": by_hand}:
        assert action(after_round_one(**fields), 13 * DAY) == "sleep"
        assert action(after_round_one(**fields), 14 * DAY) == "close"


def test_an_arena_gives_a_rest_and_begins_no_game_just_before_its_end():
    assert action(arena(), 4 * SECOND) == "sleep"
    assert action(arena(), 5 * SECOND) == "pair"
    assert action(arena(), 5 * SECOND, here="") == "sleep"
    assert action(arena(), 30 * MINUTE - 20 * SECOND) == "sleep"
    assert action(arena(), 30 * MINUTE) == "close"
    assert action(arena(paused_at=0), 31 * MINUTE) == "sleep"


def test_an_arena_with_no_game_in_play_waits_for_those_who_are_resting():
    record = arena()
    resting = {number: replace(record.entrants[number], free_at=3 * SECOND) for number in (3, 4)}
    record = replace(record, entrants=record.entrants | resting)
    assert action(record, 5 * SECOND) == "sleep"
    assert action(record, 8 * SECOND) == "pair"
