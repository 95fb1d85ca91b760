import pytest
from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.room import chat, events, opening
from hopstar_server.room.environment import Person
from tests.support.table import Table, ann, ben, cho, dai


def say(table, person, **fields):
    return chat.say(
        table.room, person, requests.Say(id="1", room="ROOM", **fields), "key", table.env
    )


@pytest.mark.parametrize(
    "text",
    [
        "see https://example.org",
        "www.example.org",
        "example.org/x",
        "EXAMPLE.ORG",
        "ｅｘａｍｐｌｅ．ｏｒｇ",
        "example。org",
        "example[.]org",
        "example(dot)org",
        "example.\u200borg",
        "例え.jp",
        "me@example.org",
        "192.0.2.1",
        "192。0。2。1",
        "見てexample.comだよ",
        "Example.Com",
        "Mr.Smith.com",
        "example.tokyo",
        "example.c\ufe0fom",
        "Youtu.Be/abc",
        "example.newer/abc",
        "www.Example.Top",
        "me@Example.Top",
        "example.xn--p1ai",
    ],
)
def test_a_link_is_refused_however_it_is_written(text):
    with pytest.raises(Refusal) as refused:
        say(Table.playing(ann, ben), ann, text=text)
    assert refused.value.reason == "no_links"


@pytest.mark.parametrize(
    "text",
    [
        "Nice one. Again?",
        "すごい。ok",
        "3.5 moves ahead",
        "hmm...ok",
        "<b>e.g.</b>",
        "n1-l6-j6",
        "Good game.Thanks",
        "good game.thanks",
        "Mr.Smith",
        "Mr.Suzuki",
        "Thanks.You too",
        "Wow.It was close.Play again?",
        "ありがとう.Nice",
        "今のOK。thanks",
        "OK.みんなありがとう",
        "1.e4 e5 2.nf3",
    ],
)
def test_ordinary_talk_is_kept_as_typed(text):
    assert say(Table.playing(ann, ben), ben, text=text).text == text


def test_a_public_room_has_only_the_phrases_unless_the_host_allows_more():
    table = Table.playing(ann, ben, public=True)
    assert say(table, ben, phrase="hello").phrase == "hello"
    with pytest.raises(Refusal, match="phrases"):
        say(table, ben, text="hi")
    assert say(table.ask(ann, "configure", chat="text"), ben, text="hi").seat == 1


def test_players_do_not_hear_spectators_during_the_game():
    table = Table.create(ann, "me", "open")
    advice = say(table, cho, text="hop left")
    assert chat.hears(table.room, ann, advice)
    table.ask(ben, "join")
    assert not chat.hears(table.room, ann, advice)
    assert chat.hears(table.room, dai, advice)
    assert chat.hears(table.room, dai, say(table, ann, text="hi"))
    assert chat.hears(table.ask(ben, "resign").room, ann, advice)


def test_someone_whom_the_host_removed_cannot_chat():
    table = Table.create(ann, "me", "open", "open").ask(dai, "join")
    with pytest.raises(Refusal, match="removed"):
        say(table.ask(ann, "assign", seat=1, to="open"), dai, phrase="bye")


def test_what_was_said_in_private_is_not_shown_once_the_room_is_public():
    table = Table.playing(ann, ben)
    private = say(table, ann, text="we are at grandma's")
    table.skip(seconds=1).ask(ann, "configure", public=True, chat="text")
    assert not chat.hears(table.room, cho, private)
    assert chat.hears(table.room, cho, say(table, ann, text="welcome"))


def test_a_name_is_no_way_round_the_phrases():
    table = Table.playing(ann, Person("ben", "evil.example/kid"), public=True)
    assert table.seat_of(ben).name is None
    table.ask(ben, "join").ask(Person("ben", "how old are you?"), "join")
    assert table.seat_of(ben).name == "Ben"
    assert say(table, Person("cho", "add me on"), phrase="hello").name is None
    assert Table.playing(ann, Person("ben", "Ben.Jr")).seat_of(ben).name == "Ben.Jr"


def test_a_newer_servers_chat_mode_allows_only_the_phrases():
    table = Table.playing(ann, ben)
    table.record([events.Configured(replace(table.room.settings, chat="stickers"))])
    assert say(table, ann, phrase="hello").phrase == "hello"
    with pytest.raises(Refusal, match="Only the phrases"):
        say(table, ann, text="hello")


def test_somebody_whose_seat_is_kept_speaks_from_that_seat():
    over = Table.playing(ann, ben).ask(ann, "resign")
    line = say(Table(opening.for_rematch(over.room, ann)), ben, text="One moment")
    assert (line.seat, line.name) == (1, "Ben")
