"""The archive's checker passes a true archive, and names each way of spoiling it."""

import msgspec
import pytest

from bench.chaos.archive_checker import Archived, check_archive, check_lists

RESULT = {"position": "last", "places": [2, 1, 3], "reason": "finished"}
EVENTS = [
    {"type": "opened", "game": "diamond", "seats": [{"player": "ann"}, {}, {}]},
    {"type": "seated", "seats": [{"player": "ann"}, {"player": "ben"}, {}]},
    {"type": "moved"},
    {"type": "ended", **RESULT},
    {"type": "rematched"},
]
ENTRIES = [bytes([n] * 10) + msgspec.msgpack.encode((0, None, e)) for n, e in enumerate(EVENTS)]
STORED = {"ROOM": ENTRIES}
ROW = {"room": "ROOM", "game": "diamond", "status": "ended", "ply": 1, **RESULT}
TRUE = Archived((5, bytes([4] * 10)), ROW, ENTRIES, {"ann": 2, "ben": 1})
LISTS = {"ann": [ROW], "ben": [ROW], "spectator": []}


def kinds(findings):
    return [finding.kind for finding in findings]


def test_a_true_archive_has_no_finding():
    assert check_archive(STORED, {"ROOM": TRUE}) == check_lists(STORED, LISTS) == []


def test_a_game_that_has_not_ended_is_left_to_the_other_checker():
    stored = {"ROOM": ENTRIES[:3]}
    assert check_archive(stored, {}) == check_lists(stored, LISTS) == []


@pytest.mark.parametrize("archive", [{}, {"ROOM": TRUE._replace(entries=None)}])
def test_a_finished_game_must_be_there_with_its_log(archive):
    assert kinds(check_archive(STORED, archive)) == ["not archived"]


def test_a_copy_under_another_code_is_found():
    assert kinds(check_archive(STORED, {"ROOM": TRUE, "COPY": TRUE})) == ["archived twice"]


@pytest.mark.parametrize(
    "change",
    [
        {"entries": ENTRIES[:-1]},
        {"entries": [*ENTRIES[:2], ENTRIES[2] + b"!", *ENTRIES[3:]]},
        {"tip": (4, bytes([3] * 10))},
        {"summary": ROW | {"status": "playing"}},
        {"summary": ROW | {"ply": 0}},
        {"summary": ROW | {"places": [1, 2, 3]}},
        {"places": {"ann": 2}},
        {"places": {"ann": 1, "ben": 2}},
    ],
)
def test_rows_must_equal_the_log(change):
    assert kinds(check_archive(STORED, {"ROOM": TRUE._replace(**change)})) == ["archived wrongly"]


@pytest.mark.parametrize(
    "change",
    [
        {"ben": []},
        {"ben": [ROW, ROW]},
        {"ben": [ROW, ROW | {"room": "COPY"}]},
        {"ben": [ROW | {"position": "first"}]},
        {"spectator": [ROW]},
    ],
)
def test_each_player_and_nobody_else_lists_a_game_once(change):
    assert kinds(check_lists(STORED, LISTS | change)) == ["listed wrongly"]
