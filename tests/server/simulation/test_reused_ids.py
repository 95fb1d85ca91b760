"""An id that comes again is a repeat only if the request asks for the same."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.values import TimeControl
from hopstar_server.identity import Identity
from tests.server.simulation.guest import Asked
from tests.server.simulation.scripted import ask, start_game
from tests.server.simulation.world import World


@pytest.fixture
def world():
    with closing(World()) as world:
        yield world


def again(world, guest, asked, **changes):
    """The reply to the request with these changes, through another node."""
    guest.connect(world.nodes[2])
    world.wait(1)
    reused = guest.repeat(Asked(replace(asked.request, **changes), 0))
    world.wait(1)
    return reused.replies[0]


def assert_told_apart(world, guest, asked, **changes):
    world.wait(0.2)
    logs = {code: list(log) for code, log in world.backend.logs.items()}
    refusal = again(world, guest, asked, **changes)
    assert (refusal.code, refusal.reason) == ("bad_request", "reused_id")
    assert again(world, guest, asked) == asked.replies[0]
    assert world.backend.logs == logs


@pytest.mark.parametrize(
    "change",
    [
        {"game": "nim357"},
        {"options": {"preset": "ten"}},
        {"seats": ("me", "open", "open")},
        {"seats": ("me", "cpu:easy")},
        {"seats": ("open", "me")},
        {"colors": ("blue", "green")},
        {"public": True},
        {"clock": TimeControl(total_ms=60_000)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_create_for_another_table_is_refused(world, change):
    ann = world.guests[0]
    asked = ask(world, ann, requests.Create, game="diamond", seats=("me", "open"))
    assert_told_apart(world, ann, asked, **change)


@pytest.mark.parametrize("game", ["diamond", "frontier"])
def test_a_repeated_create_is_known_whatever_the_name_and_the_luck(world, game):
    ann = world.guests[0]
    asked = ask(world, ann, requests.Create, game=game, seats=("me", "open"), random_first=True)
    ann.who = Identity("the token of Ann", "Annie")
    assert [again(world, ann, asked) for _ in range(12)] == [asked.ok] * 12


def test_a_match_for_another_game_is_refused(world):
    ann = world.guests[0]
    assert_told_apart(world, ann, ask(world, ann, requests.Match, game="diamond"), game="nim357")


@pytest.mark.parametrize("change", [{"ply": 2}, {"move": "a1-a2"}])
def test_another_move_is_refused(world, change):
    ann, _, code = start_game(world)
    assert_told_apart(world, ann, world.move(ann, code), **change)


@pytest.mark.parametrize(
    ("kind", "fields", "change"),
    [
        (requests.Propose, {"kind": "draw"}, {"kind": "takeback"}),
        (requests.Resign, {"seat": 0}, {"seat": 1}),
        (requests.Configure, {"hints": True}, {"hints": False}),
        (requests.Say, {"text": "Hello"}, {"text": "Bye"}),
    ],
)
def test_another_request_at_the_table_is_refused(world, kind, fields, change):
    ann, _, code = start_game(world)
    assert_told_apart(world, ann, ask(world, ann, kind, room=code, **fields), **change)


@pytest.mark.parametrize("accept", [True, False])
def test_the_other_answer_is_refused(world, accept):
    ann, ben, code = start_game(world)
    ask(world, ann, requests.Propose, room=code, kind="draw")
    offer = ben.views[code].offer.id
    asked = ask(world, ben, requests.Answer, room=code, offer=offer, accept=accept)
    assert_told_apart(world, ben, asked, accept=not accept)


def test_another_assignment_is_refused(world):
    ann = world.guests[0]
    code = ask(world, ann, requests.Create, game="diamond", seats=("me", "open", "open")).ok.room
    asked = ask(world, ann, requests.Assign, room=code, seat=2, to="cpu:easy")
    assert_told_apart(world, ann, asked, to="cpu:strong")
