"""A player's games, devices and data, through the Python client."""

import pytest

from hopstar_client import Client, Refusal
from hopstar_protocol.values import TimeControl
from tests.support.server import ServerProcess
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """In place of the shared one, so that the archive is surely its own."""
    with ServerProcess("--data", tmp_path_factory.mktemp("data"), "--no-rate-limits") as node:
        yield node


async def codes(client, **filters):
    return [game.room async for game in client.games(**filters)]


async def lists(client, rooms, **filters):
    async def is_listed():
        return sorted(await codes(client, **filters)) == sorted(room.code for room in rooms)

    await eventually(is_listed)


async def won_by(winner, loser):
    room = await winner.create("nim357", ["me", "open"])
    await (await loser.join(room.code)).resign()
    await lists(winner, [room], status="ended")
    return room


async def test_games_and_takeout_go_through_every_page(connect):
    ann, rooms = await connect(), []
    for _ in range(60):
        rooms.append(await ann.create("nim357", ["me", "me"]))
        await rooms[-1].move("a1")
        await rooms[-1].resign()
    await lists(ann, rooms, status="ended")
    times = [game.updated_at async for game in ann.games()]
    assert times == sorted(times, reverse=True)
    taken = [game async for game in ann.account.takeout()]
    assert sorted(game.summary.room for game in taken) == sorted(room.code for room in rooms)
    assert all("a1" in game.record for game in taken)


async def test_a_past_opponent_is_challenged_to_a_slow_game(connect):
    ann, ben = await connect(name="Ann"), await connect(name="Ben", encoding="json")
    first = await won_by(ann, ben)
    (rival,) = await ann.opponents()
    assert (rival.player, rival.name, rival.wins, rival.losses) == (ben.player, "Ben", 1, 0)
    assert await codes(ann, result="win", opponent=ben.player, game="nim357") == [first.code]
    assert await codes(ann, result="loss") == []

    day = TimeControl(per_move_ms=86_400_000)
    second = await ann.create("diamond", ["me", f"player:{rival.player}"], pace="slow", clock=day)
    assert second.state.settings.pace == "slow"
    await ben.put_away(first.link)
    await lists(ben, [second], current=True)
    assert (await ben.join(second.code)).state.status == "playing"
    assert (
        await ann.create("diamond", ["me", "open"], cover_turns=3)
    ).state.settings.cover_turns == 3
    with pytest.raises(Refusal, match="`current`"):
        await codes(ann, current=True, status="ended")


async def test_a_link_is_used_once_and_a_removed_device_is_a_new_player(connect, server, proxy):
    phone = await connect(device="Phone")
    room = await phone.create("diamond", ["me", "cpu:easy"])
    code = (await phone.account.link()).code
    tablet = await connect(proxy, link=code, device="Tablet")
    with pytest.raises(Refusal) as refused:
        await Client(server.url, link=code).connect()
    assert refused.value.reason == "bad_link"

    proxy.cut()
    await tablet.rename("Ann")
    assert (tablet.player, (await tablet.join(room.code)).my_turn) == (phone.player, True)
    devices = {device.label: device for device in (await phone.account.read()).devices}
    assert (devices["Phone"].current, devices["Tablet"].current) == (True, False)
    await phone.account.remove_device(devices["Tablet"].device)
    await eventually(lambda: tablet.player != phone.player)
    assert await codes(tablet) == []


async def test_a_recovery_code_brings_a_player_back(connect):
    lost = await connect()
    code = await lost.account.recovery_code()
    await lost.close()
    assert (await connect(link=code)).player == lost.player


async def test_an_erased_player_goes_on_with_no_name_and_no_games(connect):
    ann, ben = await connect(name="Ann"), await connect(name="Ben")
    room = await won_by(ann, ben)
    await ann.account.erase()
    assert await codes(ann) == []
    seat = (await ann.create("nim357", ["me", "open"])).state.seats[0]
    assert (seat.player, seat.name) == (ann.player, None)
    assert await codes(ben) == [room.code]


async def test_a_node_with_no_archive_is_not_asked_again(connect, start_redis, start_server):
    redis = start_redis()
    await codes(await connect(start_server("--redis", redis.url)))
    stranger = start_server("--redis", redis.url, "--data", redis.directory / "other")
    client = await connect(stranger, patience=1000)
    for asking in codes(client), Client(stranger.url, link="22222222").connect():
        with pytest.raises(Refusal) as refused:
            await asking
        assert refused.value.reason == "no_archive"
