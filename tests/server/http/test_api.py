"""A game as JSON, as a record and as a picture."""

import io
from urllib.parse import quote

import pytest
from openapi_spec_validator import validate
from PIL import Image

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from hopstar_engine.sketch import FIGURES
from tests.server.http.described import description, get, new_address
from tests.support.fetching import fetch
from tests.support.ports import HOST, free_port
from tests.support.turns import open_room, take_turn

GAME, RECORD, PICTURE = ROUTES = [f"/api/games/{{room}}{end}" for end in ("", ".txt", ".png")]
UNKNOWN = "K7MQ2XW9BD"
every_route = pytest.mark.parametrize("route", ROUTES)


def test_the_description_is_valid_openapi(server):
    validate(description(server))


async def test_a_game_is_what_a_spectator_sees(server, open_wire):
    ann, spectator = await open_wire(server, name="あん"), await open_wire(server, "json")
    room = await open_room(ann, "me", "me", clock={"total_ms": 600_000})
    await take_turn(ann, room)
    await spectator.ok("watch", room=room)
    seen = await spectator.until("snapshot")
    assert get(server, GAME, room) == (200, seen)
    assert get(server, GAME, quote(f"{room[:5]} {room[5:].lower()}"), "?type=x&room=y")[1] == seen


async def test_reading_seats_nobody_and_is_not_watching(server, open_wire):
    ann = await open_wire(server)
    room = await open_room(ann)
    before = get(server, GAME, room)
    for path in (*ROUTES, "/r/{room}"):
        assert fetch(server.port, path.format(room=room)).status == 200
    assert get(server, GAME, room) == before
    await (await open_wire(server)).ok("join", room=room)
    await ann.until("presence", connected=[0, 1])
    assert {presence["watching"] for presence in ann.all("presence")} == {0}


async def test_a_record_is_the_export_in_utf_8(server, open_wire):
    ann = await open_wire(server, name="あん")
    room = await open_room(ann, "me", "me")
    await take_turn(ann, room)
    # These two are always on different dates.
    records = {
        offset: (await ann.ok("export", room=room, utc_offset_minutes=offset))["record"].encode()
        for offset in (-720, 840)
    }
    for offset, record in records.items():
        assert get(server, RECORD, room, f"?utc_offset_minutes={offset}") == (200, record)
    head = fetch(server.port, RECORD.format(room=room), "HEAD")
    assert (head.headers["Content-Type"], head.body) == ("text/plain; charset=utf-8", b"")


@pytest.mark.parametrize("game", GAMES)
async def test_a_picture_follows_the_game(server, open_wire, game):
    ann = await open_wire(server)
    room = (await ann.ok("create", game=game, seats=["me", "me"]))["room"]
    _, first = get(server, PICTURE, room)
    await take_turn(ann, room)
    await ann.ok("resign", room=room)
    _, last = get(server, PICTURE, room)
    assert first != last
    for png in first, last:
        image = Image.open(io.BytesIO(png))
        assert (image.format, image.size) == ("PNG", (1200, 630))
        assert len(image.getcolors()) > 8


async def test_a_picture_has_the_seats_colours(server, open_wire):
    ann = await open_wire(server)
    colors = ["red", "yellow", "green", "blue", "purple", "orange"]
    options = {"board": "large", "camp": "tip"}
    rooms = [
        await open_room(ann, *["me"] * 6, options=options, colors=each)
        for each in (colors, colors[::-1], colors)
    ]
    one, other, same = (get(server, PICTURE, room) for room in rooms)
    assert one == same != other


def test_every_piece_has_a_figure():
    figures = Image.open(io.BytesIO(FIGURES.read_bytes())).info["figures"].split(",")
    for name, game in GAMES.items():
        pieces = new_game(name).layout().get("pieces", ())
        wanted = {f"{side} {piece['name']}" for side in game.sides for piece in pieces}
        assert wanted <= set(figures), "Run: python scripts/draw_figures.py"


@every_route
@pytest.mark.parametrize(
    ("room", "status", "code"),
    [
        (UNKNOWN, 404, "unknown_room"),
        ("%FF%00", 404, "unknown_room"),
        ("x" * 65, 400, "bad_request"),
    ],
)
def test_a_wrong_code_is_refused_with_the_protocols_error(server, route, room, status, code):
    got, error = get(server, route, room)
    assert (got, error["code"]) == (status, code)


@pytest.mark.parametrize("offset", ["", "x", "841", "1.5", "9" * 5000])
def test_a_wrong_parameter_is_named(server, offset):
    status, error = get(server, RECORD, UNKNOWN, f"?utc_offset_minutes={offset}")
    assert (status, "`utc_offset_minutes`" in error["message"]) == (400, True)


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/games/", f"/api/games/{UNKNOWN}/moves"])
def test_there_is_nothing_else(server, path):
    assert fetch(server.port, path)[::2] == (404, b"There is no such page.\n")


def test_nothing_can_be_written(server):
    page = fetch(server.port, GAME.format(room=UNKNOWN), "DELETE")
    assert (page.status, page.headers["Allow"]) == (405, "GET, HEAD")


@every_route
async def test_past_the_limit_a_right_guess_looks_like_a_wrong_one(strict, visit, route):
    room, guesser = await open_room(await visit()), new_address()
    assert [get(strict, route, UNKNOWN, **guesser)[0] for _ in range(2)] == [404, 404]
    for code in UNKNOWN, room:
        status, error = get(strict, route, code, **guesser)
        assert (status, error["reason"]) == (429, "wrong_codes")
    assert get(strict, route, room, **new_address())[0] == 200


async def test_requests_and_drawing_are_limited_for_each_address(limited, new_household):
    limits = {"address_requests_per_minute": 50, "work_seconds_per_minute": 0.000001}
    server, reader = limited("--trusted-proxy", HOST, **limits), new_address()
    ann = await new_household(server)()
    room = await open_room(ann, "me", "me")
    assert get(server, PICTURE, room, **reader)[0] == 200
    await take_turn(ann, room)
    assert get(server, PICTURE, room, **reader)[1]["reason"] == "work"
    assert get(server, PICTURE, room, **new_address())[0] == 200
    assert "requests" in [get(server, GAME, room, **reader)[1].get("reason") for _ in range(50)]


def test_only_the_allowed_sites_pages_may_read_it(strict):
    for origin, allowed in ("https://friend.example", True), ("https://other.example", False):
        page = fetch(strict.port, "/api/openapi.json", Origin=origin)
        assert page.headers["Access-Control-Allow-Origin"] == (origin if allowed else None)


def test_without_the_store_the_api_says_so_and_the_page_loads(start_server):
    waiting = start_server("--redis", f"redis://{HOST}:{free_port()}", wait=False)
    waiting.wait_until(lambda: "waiting for Redis" in waiting.output())
    assert get(waiting, GAME, UNKNOWN)[0] == 503
    assert fetch(waiting.port, f"/r/{UNKNOWN}")[::2] == fetch(waiting.port, "/")[::2]
    assert "Traceback" not in waiting.output()
