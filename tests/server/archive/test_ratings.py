"""Ratings through real servers."""

import asyncio

from hopstar_client import Client
from tests.server.archive.clubbing import add_cards, admit, new_club
from tests.server.archive.playing import refusal, row
from tests.server.archive.rated_play import leaders, rated_win, rating_of, under_way_with_a_cpu
from tests.server.archive.test_privacy import admin as admin
from tests.support.turns import take_turn
from tests.support.waiting import eventually


async def test_a_rated_game_shows_in_the_result_the_history_and_the_takeout(ann, ben):
    assert await rating_of(ann) is None
    room, change = await rated_win(ann, ben)
    assert (change["place"], change["before"]["games"]) == (1, 0)
    assert change["after"]["points"] > change["before"]["points"] > (await rating_of(ben))["points"]
    assert (await rating_of(ann), change["after"]["provisional"]) == (change["after"], True)
    history = await ann.ok("rating_history", game="diamond")
    assert (history["changes"], history["ranks"][0]) == ([change], "25kyu")
    assert (await row(ann, room))["rated"]
    takeout = await ann.ok("takeout")
    assert (takeout["ratings"], takeout["games"][0]["rating"]) == ([change["after"]], change)
    for request in "rating_history", "leaderboard":
        assert "`game` must be one of diamond" in (await ann.ask(request, game="go"))["message"]


async def test_the_python_client_reads_them(nodes, ann, ben):
    room, change = await rated_win(ann, ben)
    async with Client(nodes[0].url, token=ann.token, name="Ann") as client:
        await client.ratings.list_me()
        mine = await client.ratings.read()
        assert (mine.ratings[0].points, mine.listed_as) == (change["after"]["points"], "Ann")
        history = [one async for one in client.ratings.history("diamond")]
        assert history == [await client.ratings.result(room)]
        assert ann.player in [one.player for one in await client.ratings.leaderboard("diamond")]
        table = await client.create("diamond", ["me", "me"], rated=True)
        assert table.state.settings.unrated == "shared"


async def test_a_clubs_leaderboard_has_its_members_and_is_for_them_alone(
    nodes, open_wire, ann, ben
):
    club = await new_club(ann)
    (card,) = await add_cards(ann, club, "はなこ")
    child = await open_wire(nodes[1], link=card["code"])
    await rated_win(child, ann, club=club)
    await rated_win(ben, ann)
    assert list((await leaders(child, club=club)).values()) == ["はなこ", "Ann"]
    outsider = await ben.ask("leaderboard", game="diamond", club=club)
    assert refusal(outsider) == ("not_allowed", "members_only")
    await admit(ann, club, ben)
    assert ben.player in await leaders(ben, club=club)
    assert refusal(await child.ask("list_me", listed=True)) == ("not_allowed", "carded")
    assert refusal(await child.ask("leaderboard", game="diamond")) == ("not_allowed", "sheltered")


async def test_a_rated_tournaments_games_count(ann, ben):
    terms = {"game": "diamond", "system": "round_robin", "table_size": 2, "rated": True}
    named = {"tournament": (await ann.ok("tournament_create", **terms))["tournament"]}
    for wire in ann, ben:
        await wire.ok("tournament_join", **named)
    await ann.ok("tournament_start", **named)
    (table,) = (await ann.ok("tournament", **named))["tables"]
    in_order = sorted((ann, ben), key=lambda wire: table["players"].index(wire.player))
    for wire in in_order:
        await wire.ok("join", room=table["room"])
    for wire in in_order:
        await take_turn(wire, table["room"])
    await ben.ok("tournament_leave", **named)
    assert (await ben.ok("rating_result", room=table["room"]))["change"]["place"] == 2


async def test_a_game_against_a_cpu_is_lost_with_nobody_there_and_outlasts_its_expiry(
    own_node, open_wire
):
    node = own_node("--keep-playing=1s")
    me = await open_wire(node)
    room = await under_way_with_a_cpu(me, clock={"per_move_ms": 6000})
    node.kill()
    me = await open_wire(node.start(), token=me.token)
    rating = await eventually(lambda: rating_of(me), timeout=40)
    assert (rating["games"], rating["mu"] < 25) == (1, True)
    assert (await row(me, room))["reason"] == "timeout"


async def test_games_count_once_across_a_kill_and_the_command_gives_the_same_figures(
    own_node, open_wire, admin
):
    node = own_node()
    ann, ben = await open_wire(node), await open_wire(node)
    await rated_win(ann, ben)
    rooms = [await under_way_with_a_cpu(ann) for _ in range(2)]
    for room in rooms:
        await ann.ok("resign", room=room)
    node.kill()
    ann = await open_wire(node.start(), token=ann.token)
    await asyncio.gather(*(ann.ok("rating_result", room=room) for room in rooms * 2))
    before = await rating_of(ann)
    said = "Rated games: 3, of which newly counted: 0.\nRatings: 2, of which changed: 0.\n"
    assert await admin("rebuild-ratings") == (0, said)
    assert (await rating_of(ann), before["games"]) == (before, 3)


async def test_quick_match_pairs_the_near_first_and_the_far_in_the_end(nodes, open_wire):
    strong, weak, keen, slow = [await open_wire(nodes[number % 2]) for number in range(4)]
    await rated_win(strong, weak)
    await rated_win(keen, slow)

    async def match(wire):
        return (await wire.ok("match", game="diamond", rated=True))["room"]

    first = await match(strong)
    holding_back = asyncio.create_task(match(weak))
    await keen.ok("ping")
    assert await match(keen) == first
    second = await holding_back
    assert await match(slow) == second != first
    third = await match(strong)
    assert await match(weak) == third
    assert (await weak.until("snapshot", room=third))["settings"]["rated"]
