"""An invitation as a messenger's crawler reads it."""

from html.parser import HTMLParser

import pytest

from tests.server.http.described import new_address
from tests.support.fetching import fetch
from tests.support.turns import open_room, take_turn

ENGLISH, JAPANESE = (
    "Diamond Game: Ann invites you to play",
    "Annからダイヤモンドゲームのおさそいです",
)


class Page(HTMLParser):
    def __init__(self, server, path, **headers):
        super().__init__()
        self.elements, self.tags = [], {}
        page = fetch(server.port, path, **headers)
        assert page.status == 200
        self.feed(page.body.decode())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag != "meta":
            self.elements.append((tag, attributes))
        elif name := attributes.get("property"):
            assert name not in self.tags
            self.tags[name] = attributes["content"]


def words(server, room, language="en"):
    tags = Page(server, f"/r/{room}", Accept_Language=language).tags
    return tags["og:title"], tags["og:description"]


async def test_it_says_who_invites_to_what_and_shows_the_board(server, open_wire):
    room = await open_room(await open_wire(server, name="Ann"))
    page = Page(server, f"/r/{room.lower()}/?openExternalBrowser=1", Accept_Language="en")
    assert (page.tags["og:title"], page.tags["og:url"]) == (ENGLISH, f"{server.url}/r/{room}")
    assert page.elements == Page(server, "/").elements
    picture = fetch(server.port, page.tags["og:image"].removeprefix(server.url))
    assert picture.headers["Content-Type"] == "image/png"


async def test_it_follows_the_game(server, open_wire):
    ann, nameless = await open_wire(server, name="Ann"), await open_wire(server)
    assert words(server, await open_room(nameless))[0] == "Diamond Game: you are invited to play"
    room = await open_room(ann, "me", "open", "cpu:easy")
    await nameless.ok("join", room=room)
    image = Page(server, f"/r/{room}").tags["og:image"]
    await take_turn(ann, room)
    assert Page(server, f"/r/{room}").tags["og:image"] != image
    assert words(server, room)[0] == "Diamond Game: Ann vs Yellow vs CPU"
    chess = (await ann.ok("create", game="phoenix", seats=["me", "open"]))["room"]
    await nameless.ok("join", room=chess)
    await ann.ok("resign", room=chess)
    title, description = words(server, chess)
    assert (title, "replay" in description) == ("Phoenix chess: Ann vs Black", True)


@pytest.mark.parametrize(
    ("name", "headers", "title"),
    [
        ("Ann", {"Accept_Language": "ja-JP,ja;q=0.9,en;q=0.8"}, JAPANESE),
        ("Ann", {"Accept_Language": "fr, EN-GB;q=0.8, ja;q=0.5"}, ENGLISH),
        ("Ann", {"User_Agent": "facebookexternalhit/1.1;line-poker/1.0"}, JAPANESE),
        ("ばあば", {"Accept_Language": "en-US"}, JAPANESE.replace("Ann", "ばあば")),
    ],
)
async def test_the_language_is_the_inviters_or_the_readers(server, open_wire, name, headers, title):
    room = await open_room(await open_wire(server, name=name))
    assert Page(server, f"/r/{room}", **headers).tags["og:title"] == title


async def test_with_no_sign_of_a_language_it_has_both(server, open_wire):
    room = await open_room(await open_wire(server, name="Ann"))
    assert words(server, room, "") == words(server, room, "*") == (ENGLISH, JAPANESE)


@pytest.mark.parametrize("name", ['"><script>x</script>', r"{game}\1&amp;'<title>"])
async def test_a_name_stays_text(server, open_wire, name):
    room = await open_room(await open_wire(server, name=name))
    assert words(server, room)[0] == ENGLISH.replace("Ann", name)
    assert Page(server, f"/r/{room}").elements == Page(server, "/").elements


async def test_the_picture_is_at_the_address_that_the_crawler_can_reach(
    server, strict, visit, open_wire
):
    room = await open_room(await open_wire(server))
    tunnelled = Page(server, f"/r/{room}", Host="a.example", X_Forwarded_Proto="https")
    assert tunnelled.tags["og:image"].startswith("https://a.example/api/")
    assert Page(server, f"/r/{room}", Host='"><b>').tags["og:image"].startswith("/api/")
    public = Page(strict, f"/r/{await open_room(await visit())}", **new_address())
    assert public.tags["og:image"].startswith("https://hopstar.example/api/")


async def test_past_the_limit_on_wrong_codes_the_page_loads_and_tells_nothing(strict, visit):
    room, guesser = await open_room(await visit()), new_address()
    plain = fetch(strict.port, "/").body
    assert fetch(strict.port, f"/r/{room}", **guesser).body != plain
    for code in "K7MQ2XW9BD", "x" * 5000, "K7MQ2XW9BB", room:
        assert fetch(strict.port, f"/r/{code}", **guesser)[::2] == (200, plain)
