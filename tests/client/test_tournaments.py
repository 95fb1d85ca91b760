"""Bots in a tournament."""

import asyncio

import pytest

from hopstar_client import Refusal
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from tests.server.archive.tournament_play import Event


async def play(tournament):
    places = []
    async for room in tournament.tables():
        async for state in room.turns():
            game = new_game(state.game, state.options, state.position)
            await room.move(choose_move(game, "easy", seed=state.ply), at=state)
        places.append(room.state.places)
    return places


async def test_bots_play_every_round_though_one_loses_its_connection(connect, proxy):
    bots = [await connect(proxy, bot=True), await connect(bot=True), await connect(bot=True)]
    made = await bots[1].create_tournament("nim357", "swiss", 2, rounds=2, cpu_pace_ms=0)
    entries = [bot.tournament(made.code.lower()) for bot in bots]
    for entry in entries:
        await entry.join()
    assert [one.tournament for one in bots[0].access.tournaments] == [made.code]
    assert bots[1].access.organises == (made.code,)

    lost_call = proxy.cut_at(b"access", "down")
    await made.start()
    played = await asyncio.wait_for(asyncio.gather(*map(play, entries)), 60)

    assert lost_call.fired
    assert [len(games) for games in played] == [2, 2, 2]
    last = await made.read()
    assert (last.status, [row.played for row in last.standings]) == ("ended", [2, 2, 2])
    assert bots[0].access.tournaments == ()


async def test_somebody_who_has_left_is_called_to_no_table(connect):
    made = await (await connect()).create_tournament("diamond", "arena", 3)
    await made.join()
    await made.leave()
    assert [room async for room in made.tables()] == []
    with pytest.raises(Refusal, match="needs 2 players"):
        await made.start()


async def test_a_bot_is_offered_no_turn_in_a_pause(connect, server, open_wire):
    organiser, bots = await open_wire(server), [await connect(), await connect()]
    event = await Event.create(organiser)
    for bot in bots:
        await bot.tournament(event.code).join()
    (table,) = (await event.start())["tables"]
    await event.ok("pause")
    rooms = [await bot.join(table["room"]) for bot in bots]
    await rooms[0].wait_for(lambda: rooms[0].state.status == "playing")
    (mover,) = (room for room in rooms if room.my_turn)
    turn = asyncio.ensure_future(anext(mover.turns()))
    await event.ok("pause", paused=False)
    assert not (await turn).settings.paused
