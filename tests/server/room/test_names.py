import pytest

from hopstar_protocol import requests
from hopstar_server.room import chat, opening, recording, seating, views
from hopstar_server.room.environment import Person
from tests.support.table import Table, ben, cho

eve = Person("eve", "go to example.com")


def seen_by_a_stranger(table):
    room = table.room
    history = [views.message("ROOM", 1, "", event, room) for event, _ in table.log]
    hello = requests.Say(id="1", room="ROOM", phrase="hello")
    return repr(
        (
            views.snapshot("ROOM", "", room),
            views.listing("ROOM", room, 0),
            history,
            chat.say(room, eve, hello, "key", table.env),
            recording.of_log(table.log)[0],
        )
    )


def created():
    return Table.playing(eve, ben, public=True, chat="text")


def joined():
    return Table.playing(ben, eve, public=True)


def made_public():
    return Table.playing(ben, eve).ask(ben, "configure", public=True)


def renamed():
    return Table.playing(ben, eve._replace(name="Eve"), public=True, chat="text").ask(eve, "join")


def rematched():
    return Table(opening.for_rematch(made_public().ask(ben, "resign").room, ben))


def handed_over():
    table = Table.playing(ben, cho, public=True)
    table.record(seating.issue_key(table.room, "cho", "k" * 20))
    return table.ask(eve, "join", key="k" * 20)


def matched():
    return Table(opening.for_match(eve, joined().room.start(), 1_000_000)).ask(eve, "join")


@pytest.mark.parametrize(
    "way", [created, joined, made_public, renamed, rematched, handed_over, matched]
)
def test_a_name_that_is_a_link_never_reaches_strangers(way):
    assert "example.com" not in seen_by_a_stranger(way())


def test_among_friends_any_name_stands():
    assert "example.com" in seen_by_a_stranger(Table.playing(eve, ben))


def test_those_already_watching_are_told_that_the_name_has_gone():
    event, _ = made_public().log[-1]
    assert (event.change, [seat.name for seat in event.seats]) == ("renamed", ["Ben", None])


def test_an_ordinary_name_with_a_full_stop_is_shown_to_strangers():
    table = Table.create(Person("mr", "Mr.Smith"), "me", "open", public=True)
    assert views.listing("ROOM", table.room, 0).seats[0].name == "Mr.Smith"
