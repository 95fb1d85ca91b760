"""The limits on rooms, codes and chat, and that none of them locks out a repeat or a return."""

from tests.support.turns import open_room, take_turn

TABLE = {"game": "diamond", "seats": ["me", "open"]}
NO_SUCH_ROOM = "2222222222"


def cause(reply):
    return reply.get("code"), reply.get("reason")


async def use_up_new_rooms(wire):
    for _ in range(4):
        if (reply := await wire.ask("create", **TABLE))["type"] == "error":
            assert cause(reply) == ("rate_limited", "new_rooms")
            return reply
        await wire.ok("unwatch", room=reply["room"])
    raise AssertionError("The limit was never reached.")


async def use_up_wrong_codes(wire):
    replies = [await wire.ask("watch", room=NO_SUCH_ROOM) for _ in range(3)]
    assert [reply["code"] for reply in replies] == ["unknown_room", "unknown_room", "rate_limited"]
    assert replies[-1]["reason"] == "wrong_codes"


async def seq_of(wire, room):
    await wire.ok("watch", room=room)
    return wire.all("snapshot")[-1]["seq"]


async def test_an_address_opens_only_so_many_rooms(visit, new_household, strict):
    ann, ben = await visit(), await visit()
    refusal = await use_up_new_rooms(ann)
    assert len(ann.all("snapshot")) == 3
    assert 1_000_000 < refusal["retry_after_ms"] <= 1_200_000
    assert "Too many new rooms" in refusal["message"]
    assert cause(await ben.ask("match", game="diamond")) == ("rate_limited", "new_rooms")
    await open_room(await new_household(strict)())


async def test_a_refused_create_uses_up_nothing(visit):
    ann = await visit()
    for _ in range(5):
        assert (await ann.ask("create", game="go", seats=["me"]))["code"] == "bad_request"
    await open_room(ann)


async def test_a_repeated_create_match_or_rematch_is_answered_past_the_limit(visit):
    ann, ben = await visit(), await visit()
    created = await ann.ok("create", id="c", **TABLE)
    room = created["room"]
    await ben.ok("join", room=room)
    await ann.ok("resign", room=room)
    rematched = await ann.ok("rematch", id="r", room=room)
    await ann.ok("unwatch", room=rematched["room"])
    matched = await ann.ok("match", id="m", game="diamond")
    assert await ann.ok("match", id="m", game="diamond") == matched
    await use_up_new_rooms(await visit())

    assert await ann.ok("create", id="c", **TABLE) == created
    again = await visit(token=ann.token)
    assert await again.ok("match", id="m", game="diamond") == matched
    assert await again.ok("rematch", id="r", room=room) == rematched
    assert (await ben.ok("rematch", room=room))["room"] == rematched["room"]


async def test_past_the_limit_on_wrong_codes_a_right_guess_looks_the_same(visit):
    ann, guesser = await visit(), await visit()
    room = await open_room(ann)
    await use_up_wrong_codes(guesser)
    for kind in ("watch", "join", "legal", "export", "resign", "rematch", "handover"):
        assert cause(await guesser.ask(kind, room=room)) == ("rate_limited", "wrong_codes")
    assert guesser.all("snapshot") == []
    assert await seq_of(ann, room) == 1


async def test_wrong_codes_lock_out_no_player_repeat_or_public_room(visit):
    ann, ben = await visit(), await visit()
    game, left = await open_room(ann), await open_room(ann, "me", "open", "open")
    await ben.ok("join", room=game)
    await ben.ok("join", room=left)
    await ben.ok("leave", id="bye", room=left)
    public = await open_room(await visit(), public=True)
    await use_up_wrong_codes(ann)

    back = await visit(token=ben.token)
    assert (await back.ok("join", room=game.lower()))["seat"] == 1
    await back.ok("leave", id="bye", room=left)
    await back.ok("watch", room=public)


async def test_what_cannot_be_a_code_is_no_guess(visit):
    ann = await visit()
    for _ in range(5):
        assert (await ann.ask("join", room="oops"))["code"] == "unknown_room"
    await use_up_wrong_codes(ann)


async def test_a_connection_watches_only_so_many_rooms(visit):
    ann = await visit()
    first, _, other = await open_room(ann), await open_room(ann), await open_room(await visit())
    for kind, fields in (
        ("create", TABLE),
        ("match", {"game": "diamond"}),
        ("watch", {"room": other}),
        ("join", {"room": other}),
    ):
        assert cause(await ann.ask(kind, **fields)) == ("not_allowed", "too_many_rooms")
    await ann.ok("watch", room=first)
    await ann.ok("unwatch", room=first)
    assert await seq_of(ann, other) == 1


async def test_a_room_full_of_spectators_still_admits_its_players(visit):
    ann, fan, ben = await visit(), await visit(), await visit()
    room = await open_room(ann)
    await fan.ok("watch", room=room)
    assert cause(await ben.ask("watch", room=room)) == ("room_full", "too_many_spectators")
    assert ben.all("snapshot") == []
    await ben.ok("join", room=room)
    await (await visit(token=ben.token)).ok("watch", room=room)
    await fan.ok("watch", room=room)


async def test_a_game_with_a_full_history_can_be_returned_to_and_finished(visit):
    ann, ben = await visit(), await visit(name="Ben")
    room = await open_room(ann)
    await ben.ok("join", room=room)
    key = (await ann.ok("handover", room=room))["key"]
    await ann.ok("configure", room=room, chat="phrases")
    await ann.ok("configure", id="last", room=room, chat="text")

    full = "not_allowed", "too_many_events"
    assert cause(await ann.ask("configure", room=room, public=True)) == full
    assert cause(await ann.ask("handover", room=room)) == full
    assert cause(await ann.ask("propose", room=room, kind="draw")) == full
    await ann.ok("configure", id="last", room=room, chat="text")
    renamed = await visit(token=ben.token, name="Benjamin")
    assert (await renamed.ok("join", room=room))["seat"] == 1
    assert await seq_of(ann, room) == 6

    phone = await visit()
    await phone.ok("join", room=room, key=key)
    await take_turn(phone, room)
    await renamed.ok("resign", room=room)
    assert (await phone.until("ended"))["places"] == [1, 2]


async def test_only_new_lines_that_are_heard_count_against_the_chat_limit(visit):
    ann, ben = await visit(), await visit()
    room = await open_room(ann)
    await ben.ok("join", room=room)
    for _ in range(3):
        assert (await ann.ask("say", room=room, text="see a.com"))["reason"] == "no_links"
        await ann.ok("say", id="1", room=room, text="one")
    await ann.ok("say", id="2", room=room, text="two")
    assert cause(await ann.ask("say", room=room, text="three")) == ("rate_limited", "chat")
    await ann.ok("say", id="2", room=room, text="two")
    await ben.ok("say", room=room, text="mine")
    heard = [line["text"] for chat in ben.all("chat") for line in chat["lines"]]
    assert heard == ["one", "two", "mine"]


async def test_new_tokens_do_not_buy_an_address_endless_chat(visit):
    talker = await visit()
    room = await open_room(await visit())
    replies = []
    for _ in range(120):
        await talker.hello()
        await talker.ok("watch", room=room)
        replies.append(cause(await talker.ask("say", room=room, phrase="hello")))
    assert replies[:80] == [(None, None)] * 80
    assert ("rate_limited", "chat") in replies


async def test_cpus_wait_for_a_player_who_has_used_up_their_work_but_not_for_others(visit):
    ann, ben = await visit(), await visit()
    hers = await open_room(ann, "me", "cpu:easy", cpu_pace_ms=0)
    await take_turn(ann, hers)
    await ann.until("moved", ply=1)
    await take_turn(ann, hers)

    await take_turn(ben, await open_room(ben, "me", "cpu:easy", cpu_pace_ms=0))
    await ben.until("moved", ply=1)
    assert (await ann.ok("legal", room=hers))["ply"] == 3
