"""A player's list of games, their history and their opponents."""

from hopstar_protocol.limits import CURRENT_GAMES, GAMES_PAGE
from hopstar_server.room.clocks import LAG_MS
from tests.server.archive.playing import begin, go_away, refusal, rooms, row, win
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually


async def test_a_row_names_the_opponent_and_the_turn_and_keeps_up_with_each_move(ann, ben):
    room = await begin(ann, ben, clock={"per_move_ms": 600_000})
    game = await row(ann, room, status="playing", my_turn=True, ply=0, places=None)
    assert [seat["name"] for seat in game["seats"]] == ["Ann", "ベン"]

    moved = await take_turn(ann, room)
    (mine,), (theirs,) = [(await wire.ok("games"))["games"] for wire in (ann, ben)]
    assert (mine["my_turn"], theirs["my_turn"]) == (False, True)
    assert (theirs["ply"], theirs["position"]) == (1, moved["position"])
    assert theirs["deadline"] == theirs["updated_at"] + 600_000 + LAG_MS


async def test_a_spectator_has_no_row_even_after_speaking(ann, ben, nodes, open_wire):
    room, cho = await begin(ann, ben), await open_wire(nodes[0])
    await cho.ok("watch", room=room)
    await cho.ok("say", room=room, text="Hello")
    await ben.ok("resign", room=room)
    await row(ann, room, status="ended")
    assert await rooms(cho) == []


async def test_my_turn_comes_first_and_games_with_cpus_push_out_no_friends(ann, ben):
    theirs, later, sooner = [
        await begin(ann, ben, pace="slow", clock={"per_move_ms": days * 86_400_000})
        for days in (1, 7, 3)
    ]
    await take_turn(ann, theirs)
    for _ in range(CURRENT_GAMES):
        last = await open_room(ann, "me", "cpu:easy")
    await row(ann, last)
    current = await rooms(ann, current=True)
    assert (len(current), current[:2], current[-1]) == (CURRENT_GAMES, [sooner, later], theirs)


async def test_a_game_that_ended_unseen_is_listed_until_i_look(ann, ben, nodes, open_wire):
    room = await begin(ann, ben, pace="slow")
    await go_away(ann, ben, room)
    await ben.ok("resign", room=room)
    ann = await open_wire(nodes[0], token=ann.token)
    await row(ann, room, status="ended")
    assert (await rooms(ann, current=True), await rooms(ben, current=True)) == ([room], [])

    await ann.ok("watch", room=room)

    async def is_gone():
        return not await rooms(ann, current=True)

    await eventually(is_gone)
    assert await rooms(ann) == [room]


async def test_a_row_that_is_put_away_comes_back_with_news(ann, ben):
    room = await begin(ann, ben, pace="slow")
    await ben.ok("put_away", room=room)
    assert (await rooms(ben, current=True), await rooms(ann, current=True)) == ([], [room])
    await take_turn(ann, room)
    await row(ben, room, ply=1)
    assert await rooms(ben, current=True) == [room]


async def test_pages_give_each_game_once_newest_first(ann):
    opened = [await open_room(ann) for _ in range(GAMES_PAGE + 3)]
    await row(ann, opened[-1])

    async def both_pages():
        first = await ann.ok("games")
        second = await ann.ok("games", before=first["next"]) if first["next"] else {"games": []}
        return len(games := first["games"] + second["games"]) == len(opened) and (games, second)

    games, second = await eventually(both_pages)
    assert second["next"] is None
    assert sorted(game["room"] for game in games) == sorted(opened)
    times = [game["updated_at"] for game in games]
    assert times == sorted(times, reverse=True)
    assert (await ann.ask("games", before="yesterday"))["code"] == "bad_request"


async def test_filters_and_the_record_against_each_opponent(ann, ben):
    won, lost, also_won = await win(ann, ben), await win(ben, ann), await win(ann, ben)
    drawn = await begin(ann, ben)
    await ann.ok("propose", room=drawn, kind="draw")
    offer = (await ben.until("offered", room=drawn))["offer"]["id"]
    await ben.ok("answer", room=drawn, offer=offer, accept=True)
    nim = (await ann.ok("create", game="nim357", seats=["me", "cpu:easy"]))["room"]
    await row(ann, nim, status="playing")
    assert await rooms(ann, status="playing") == await rooms(ann, opponent="cpu:easy") == [nim]
    await ann.ok("resign", room=nim)
    await row(ann, drawn, status="ended")
    await row(ann, nim, status="ended")

    assert await rooms(ann, result="win") == [also_won, won]
    assert await rooms(ann, result="draw") == [drawn]
    assert await rooms(ann, result="loss", opponent=ben.player) == [lost]
    assert await rooms(ann, game="nim357") == [nim]
    records = [
        (one["player"], one["name"], one["wins"], one["draws"], one["losses"])
        for one in (await ann.ok("opponents"))["opponents"]
    ]
    assert records == [("cpu:easy", None, 0, 0, 1), (ben.player, "ベン", 2, 1, 1)]


async def test_a_game_on_a_shared_device_is_neither_won_nor_lost(ann):
    room = await open_room(ann, "me", "me")
    await ann.ok("resign", room=room)
    await row(ann, room, status="ended")
    assert await rooms(ann, result="win") == await rooms(ann, result="loss") == []
    assert (await ann.ok("opponents"))["opponents"] == []


async def test_somebody_who_leaves_before_the_start_loses_the_row(ann, ben):
    room = await open_room(ann, "me", "open", "open")
    await ben.ok("join", room=room)
    await row(ben, room)
    await ben.ok("leave", room=room)
    assert await rooms(ben) == []


async def test_a_past_opponent_is_challenged_with_no_link(ann, ben, nodes, open_wire):
    challenge = {"game": "diamond", "seats": ["me", f"player:{ben.player}"], "pace": "slow"}
    assert refusal(await ann.ask("create", **challenge)) == ("not_allowed", "not_an_opponent")
    await win(ann, ben)
    opened = [(await ann.ok("create", **challenge))["room"] for _ in range(3)]
    for room in opened:
        await row(ben, room, status="waiting")
    assert refusal(await ann.ask("create", **challenge)) == ("not_allowed", "too_many_challenges")

    stranger = await open_wire(nodes[1])
    assert (await stranger.ask("join", room=opened[0]))["code"] == "room_full"
    assert (await ben.ok("join", room=opened[0]))["seat"] == 1
    await ann.until("started", room=opened[0])


async def test_a_challenge_can_be_declined(ann, ben):
    await win(ann, ben)
    room = await open_room(ann, "me", f"player:{ben.player}")
    await row(ben, room)
    await ben.ok("leave", room=room)
    assert room not in await rooms(ben)
    assert "player" not in (await row(ann, room))["seats"][1]
