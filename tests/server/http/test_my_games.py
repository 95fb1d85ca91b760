"""The API's stream of a player's games, and games that only the archive still has."""

import sqlite3
from contextlib import closing

import pytest

from tests.server.http.described import get, new_address
from tests.support.fetching import fetch
from tests.support.ports import HOST
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

GAMES = "/api/games"
MANY = 60


@pytest.fixture(scope="module")
def server(limited):
    return limited()


def listed(server, wire, query="", **headers):
    return get(server, GAMES, query=query, Authorization=f"Bearer {wire.token}", **headers)


async def test_the_stream_has_every_page_for_any_of_the_players_devices(server, open_wire):
    ann = await open_wire(server, "json")
    assert listed(server, ann) == (200, [])
    rooms = [await open_room(ann, "me", "cpu:easy") for _ in range(MANY)]
    for room in rooms[1:]:
        await ann.ok("resign", room=room)
    await eventually(lambda: len(listed(server, ann, "?result=loss")[1]) == MANY - 1)
    page, (_, games) = await ann.ok("games"), listed(server, ann)
    assert page["next"]
    assert games[: len(page["games"])] == page["games"]
    assert sorted(game["room"] for game in games) == sorted(rooms)
    playing = listed(server, ann, "?status=playing&game=diamond&opponent=cpu:easy")[1]
    assert [game["room"] for game in playing] == rooms[:1]

    tablet = await open_wire(server, link=(await ann.ok("link"))["code"])
    assert listed(server, tablet) == (200, games)
    assert listed(server, await open_wire(server)) == (200, [])


@pytest.mark.parametrize("header", [None, "", "Bearer", "Bearer short", f"Basic {'x' * 20}"])
def test_it_needs_a_token(server, header):
    headers = {} if header is None else {"Authorization": header}
    assert get(server, GAMES, **headers)[0] == 401
    assert fetch(server.port, GAMES, **headers).headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("field", ["status", "result", "before", "opponent"])
async def test_a_wrong_filter_is_named(server, open_wire, field):
    status, error = listed(server, await open_wire(server), f"?{field}=a+b")
    assert (status, f"`{field}`" in error["message"]) == (400, True)


async def test_a_stream_that_meets_a_limit_ends_with_the_error(limited, new_household):
    server = limited("--trusted-proxy", HOST, address_requests_per_minute=12)
    ann = await new_household(server)()
    for _ in range(MANY):
        await open_room(await new_household(server)(token=ann.token))

    def last_line():
        status, lines = listed(server, ann, **new_address())
        return status == 200 and lines and lines[-1].get("code")

    assert await eventually(last_line) == "rate_limited"


async def test_a_game_outlives_its_room(start_server, open_wire, tmp_path):
    server = start_server("--data", tmp_path, "--keep-ended=1s", "--cpu-workers=1")
    ann = await open_wire(server, name="Ann")
    room = await open_room(ann, "me", "me")
    await take_turn(ann, room)
    await ann.ok("resign", room=room)
    paths = [f"/api/games/{room}{end}" for end in ("", ".txt", ".png")] + [f"/r/{room}"]
    before = [fetch(server.port, path)[::2] for path in paths]

    def has_expired():
        with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as db:
            return not db.execute("SELECT 1 FROM entries").fetchall()

    await eventually(has_expired)
    server.terminate()
    server.start()
    assert [fetch(server.port, path)[::2] for path in paths] == before
    assert {status for status, _ in before} == {200}
