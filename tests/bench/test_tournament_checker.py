"""The tournaments' checker passes a true tournament, and names each way of spoiling it."""

import pytest

from bench.chaos.checker import Stored
from bench.chaos.journal import Call
from bench.chaos.tournament_checker import Held, Pairing, check_tournaments

WAIT_MS = 5000


def log_of(players, opened_at, ended_at, forfeits=()):
    seats = [{"player": player} if player else {} for player in players]
    opened = {"settings": {"tournament": "CUP"}, "seats": seats, "starts_at": opened_at + WAIT_MS}
    events = [
        {"type": "opened", **opened},
        *({"type": "seated", "change": "forfeit", "seat": seat} for seat in forfeits),
        {"type": "ended", "places": [1, 2], "at": ended_at},
    ]
    return [Stored(None, event) for event in events]


def page_of(**points):
    return {"standings": [{"player": name, "points": value} for name, value in points.items()]}


LOGS = {"ONE": log_of(["ann", "ben"], 0, 9000), "TWO": log_of(["ann", "cat"], 9000, 20_000, [1])}
FIRST = Pairing(1, "ONE", ["ann", "ben"], [1, 2], [])
OTHERS = [Pairing(1, None, ["cat"], [1], []), Pairing(2, "TWO", ["ann", "cat"], [1, 2], [1])]
PAGE = page_of(ann=4, cat=2, ben=0)
CALLS = [Call("ann", "CUP", "ONE"), Call("cat", "CUP", "TWO")]


def kinds(logs=LOGS, tables=(FIRST, *OTHERS), page=PAGE, calls=CALLS, status="ended"):
    held = {"CUP": Held("swiss", 2, WAIT_MS, status, list(tables))}
    return {finding.kind for finding in check_tournaments(logs, held, {"CUP": page}, calls)}


def test_a_true_tournament_has_no_finding():
    assert kinds() == set()


@pytest.mark.parametrize(
    ("spoiled", "kind"),
    [
        ({"logs": LOGS | {"COPY": LOGS["ONE"]}}, "stray room"),
        ({"logs": {"ONE": LOGS["ONE"]}}, "no room"),
        ({"calls": [*CALLS, Call("ben", "CUP", "TWO")]}, "paired twice"),
        ({"tables": [FIRST._replace(round=2), *OTHERS]}, "paired twice"),
        ({"logs": LOGS | {"ONE": log_of(["ann", "cat"], 0, 9000)}}, "paired twice"),
        ({"logs": LOGS | {"ONE": log_of(["ann", "ben"], 0, 10_000)}}, "paired twice"),
        ({"logs": LOGS | {"ONE": log_of(["ann", "ben"], 0, 9000, [1])}}, "scored wrongly"),
        ({"page": page_of(ann=6, cat=2, ben=0)}, "scored wrongly"),
        ({"page": page_of(ann=4, cat=2)}, "scored wrongly"),
        ({"page": page_of(cat=2, ann=4, ben=0)}, "scored wrongly"),
        ({"page": None}, "stuck"),
        ({"status": "playing"}, "stuck"),
    ],
)
def test_a_spoiled_tournament_is_found(spoiled, kind):
    assert kinds(**spoiled) == {kind}


def test_a_tournament_is_in_the_archive_exactly_if_somebody_made_it():
    held = {"COPY": Held("swiss", 2, WAIT_MS, "waiting", [])}
    findings = check_tournaments({}, held, {"CUP": None}, [])
    assert [finding[:2] for finding in findings] == [("doubled", "COPY"), ("lost", "CUP")]
