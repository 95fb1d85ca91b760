"""A tournament by link, from its making to its standings."""

import csv
import io
from itertools import combinations

import pytest

from hopstar_engine.games import GAMES
from tests.server.archive.playing import refusal
from tests.server.archive.tournament_play import Event, called_to, column, ids, seated
from tests.support.waiting import eventually


@pytest.fixture
def crowd(nodes, open_wire):
    async def connect(count):
        return [await open_wire(nodes[n % 2], name=f"Player {chr(65 + n)}") for n in range(count)]

    return connect


async def test_a_program_plays_a_whole_tournament_with_the_four_core_requests(ann, crowd):
    players = await crowd(4)
    made = await ann.ok("tournament_create", game="diamond", system="swiss", table_size=2, rounds=2)
    event = Event(ann, made["tournament"], players)
    for wire in players:
        await event.ok("join", wire)
    waiting = await event.view(players[1])
    assert (waiting["status"], waiting["round"], waiting["tables"]) == ("waiting", 0, [])

    await event.ok("start")
    first = await event.view(players[1])
    assert (first["status"], first["round"], seated(first)) == ("playing", 1, ids(*players))
    between = await event.play_round()
    assert between["next_round_at"] is not None
    await event.until(round=2)
    await event.play_round()

    last = await event.until(status="ended")
    assert [row["points"] for row in last["standings"]] == [4, 2, 2, 0]
    assert last["standings"][0]["player"] == players[0].player


async def test_in_a_round_robin_everybody_meets_once_and_has_one_bye(ann, crowd):
    players = await crowd(3)
    event = await Event.create(ann, players, system="round_robin", odd="bye")
    met, byes = [], []
    for round in 1, 2, 3:
        view = await event.start(round)
        met += [frozenset(table["players"]) for table in view["tables"]]
        byes += view["byes"]
        await event.play_round()

    last = await event.until(status="ended", rounds=3)
    assert set(met) == set(map(frozenset, combinations(ids(*players), 2)))
    assert sorted(byes) == sorted(ids(*players))
    assert column(last, "points") == {w.player: p for w, p in zip(players, (5, 3, 1), strict=True)}
    earlier = await event.view(round=1)
    assert [frozenset(table["players"]) for table in earlier["tables"]] == met[:1]


async def test_a_cpu_fills_an_odd_table_of_three(ann, crowd):
    event = await Event.create(ann, await crowd(5), table_size=3, cpu_level="easy")
    (odd,) = [table for table in (await event.start())["tables"] if None in table["players"]]
    await ann.ok("watch", room=odd["room"])
    seats = (await ann.until("snapshot", room=odd["room"]))["seats"]
    assert [seat.get("player") for seat in seats] == odd["players"]
    assert seats[odd["players"].index(None)]["level"] == "easy"


@pytest.mark.parametrize("game", GAMES)
async def test_any_game_can_be_played(ann, crowd, game):
    event = await Event.create(ann, await crowd(2), game=game, rounds=1)
    await event.start()
    assert [row["points"] for row in (await event.play_round())["standings"]] == [2, 0]


async def test_players_are_called_to_their_table_and_followers_see_each_change(ann, ben, crowd):
    players = await crowd(2)
    event = await Event.create(ann, players, rounds=2)
    await event.view(ben, follow=True)
    (table,) = (await event.start())["tables"]
    for wire in players:
        await called_to(wire, table["room"])
    await event.play(table)
    for wire in players:
        await called_to(wire, None)

    def last_seen():
        return ben.all("tournament") and ben.all("tournament")[-1]["view"]["waiting_for"]

    assert await eventually(last_seen) == "organiser"


async def test_a_no_show_forfeits_and_is_left_out_until_they_are_back(ann, crowd, nodes, open_wire):
    *present, gone = await crowd(3)
    event = await Event.create(ann, [gone, present[0]], rounds=4, wait_ms=1500, odd="bye")
    await gone.close()
    (table,) = (await event.start())["tables"]
    await present[0].ok("join", room=table["room"])
    view = await event.results()
    assert view["tables"][0]["forfeits"] == [table["players"].index(gone.player)]
    assert column(view, "status")[gone.player] == "absent"
    assert refusal(await event.ask("start", round=2)) == ("not_allowed", "too_few_players")

    await event.ok("join", present[1])
    assert seated(await event.start(2)) == ids(*present)
    await open_wire(nodes[1], token=gone.token)
    await event.until(lambda view: column(view, "status")[gone.player] == "in")


async def test_two_forfeits_in_a_row_count_as_leaving_and_the_last_one_left_wins(ann, crowd):
    keen, idle = await crowd(2)
    event = await Event.create(ann, [keen, idle], rounds=5)
    for round in 1, 2:
        await keen.ok("join", room=(await event.start(round))["tables"][0]["room"])
        await event.ok("finish_round", round=round)
    last = await event.until(status="ended", round=2)
    assert column(last, "status") == {keen.player: "in", idle.player: "left"}


async def test_a_leaver_forfeits_at_once_whether_or_not_they_have_sat_down(ann, crowd):
    event = await Event.create(ann, await crowd(4), rounds=2)
    begun, waiting = (await event.start())["tables"]
    await event.sit(begun)
    await event.at(waiting)[0].ok("join", room=waiting["room"])
    leavers = [event.at(table)[1] for table in (begun, waiting)]
    for wire in leavers:
        await event.ok("leave", wire)
    await event.results()
    view = await event.start(2)
    assert seated(view) == ids(*event.players) - ids(*leavers)
    assert [row["points"] for row in view["standings"]] == [2, 2, 0, 0]


async def test_only_an_organiser_brings_back_somebody_who_was_removed(ann, ben):
    event = await Event.create(ann, [ben])
    await event.ok("leave", player=ben.player)
    assert (await event.view())["standings"] == []
    assert refusal(await event.ask("join", ben)) == ("not_allowed", "removed")
    await event.ok("join", player=ben.player)
    assert column(await event.view(), "name") == {ben.player: "ベン"}


async def test_a_pause_stops_every_table(ann, crowd):
    event = await Event.create(ann, await crowd(2))
    (table,) = (await event.start())["tables"]
    await event.sit(table)
    started = await event.players[0].until("started")
    mover = next(w for w in event.players if w.player == table["players"][started["turn"]])
    move = {"room": table["room"], "ply": 0}
    move["move"] = (await mover.ok("legal", room=table["room"]))["moves"][0]

    await event.ok("pause")
    assert (await event.view(mover))["paused"]
    assert refusal(await mover.ask("move", **move)) == ("not_allowed", "paused")
    await event.ok("pause", paused=False)
    await mover.ok("move", **move)


async def test_an_announcement_reaches_the_page_and_every_table_once(ann, crowd):
    event = await Event.create(ann, await crowd(4), chat="off")
    for table in (await event.start())["tables"]:
        await event.sit(table)
    for id, text in ("a", "あと5分です"), ("b", "Last move"), ("a", "あと5分です"), ("c", "Stop"):
        await event.ok("announce", id=id, text=text)

    def heard(wire):
        return [line["text"] for news in wire.all("chat") for line in news["lines"]]

    for wire in event.players:
        await eventually(lambda wire=wire: heard(wire) == ["あと5分です", "Last move", "Stop"])
    assert (await event.view())["announcement"]["text"] == "Stop"


async def test_the_bell_ends_a_round_and_the_end_ends_everything(ann, crowd):
    event = await Event.create(ann, await crowd(2), rounds=3)
    await event.sit((await event.start())["tables"][0])
    assert refusal(await event.ask("start", round=2)) == ("not_allowed", "round_in_play")
    await event.ok("finish_round", round=1)
    assert (await event.view())["tables"][0]["places"] == [1, 1]

    (table,) = (await event.start(2))["tables"]
    await event.ok("finish_round", round=1)
    await event.sit(table)
    assert (await event.view())["tables"][0]["places"] is None
    await event.ok("pause")
    await event.ok("end")
    last = await event.view()
    assert (last["status"], last["paused"], last["tables"][0]["places"]) == ("ended", False, [1, 1])
    assert refusal(await event.ask("join")) == ("not_allowed", "tournament_ended")


async def test_a_corrected_result_stays_when_its_game_is_saved_again(ann, crowd):
    winner, loser = await crowd(2)
    event = await Event.create(ann, [winner, loser], rounds=1)
    (table,) = (await event.start())["tables"]
    room = table["room"]
    assert refusal(await event.ask("correct", room=room, places=[1, 2]))[1] == "not_ended"
    places = (await event.play_round())["tables"][0]["places"]
    for wrong in {"places": [1]}, {"places": [0, 1]}, {"places": [1, 2], "forfeits": [2]}:
        assert (await event.ask("correct", room=room, **wrong))["code"] == "bad_request"
    await event.ok("correct", room=room, places=places[::-1])

    # Erasing rewrites the log, which is then saved again.
    await winner.ok("erase", player=winner.player)

    async def is_blanked():
        games = (await loser.ok("games"))["games"]
        return all(seat["player"] != winner.player for seat in games[0]["seats"])

    await eventually(is_blanked)
    view = await event.view()
    assert view["tables"][0]["corrected"]
    assert [(row["name"], row["points"]) for row in view["standings"]] == [
        ("Player B", 2),
        (None, 0),
    ]
    assert winner.player not in str(view)


async def test_a_late_repeat_of_a_request_undoes_nothing(ann, ben, crowd):
    fields = {"id": "make", "game": "diamond", "system": "swiss", "table_size": 2}
    made = await ann.ok("tournament_create", **fields)
    assert await ann.ok("tournament_create", **fields) == made
    event = Event(ann, made["tournament"], await crowd(2))
    for wire in (*event.players, ben):
        await event.ok("join", wire, id="join")
    await event.ok("leave", ben)
    await event.ok("join", ben, id="join")
    first = await event.start()
    await event.ok("pause", id="pause")
    await event.ok("pause", paused=False)
    await event.ok("pause", id="pause")

    again = await event.start()
    assert (again["tables"], again["paused"]) == (first["tables"], False)
    assert seated(again) == ids(*event.players)


async def test_an_arena_seats_whoever_is_connected_and_free_until_time_is_up(ann, crowd):
    *players, away = await crowd(3)
    event = await Event.create(ann, [*players, away], system="arena", odd="bye", duration_ms=14_000)
    await away.close()
    await event.until(lambda view: sum(column(view, "here").values()) == 2)
    (first,) = (await event.start())["tables"]
    assert set(first["players"]) == ids(*players)
    await event.play(first)
    (second,) = (await event.until(round=2))["tables"]
    await event.sit(second)

    last = await event.until(status="ended")
    assert [table["number"] for table in last["results"]] == [2, 1]
    assert [row["points"] for row in last["standings"]] == [3, 1, 0]


async def test_the_results_come_as_a_spreadsheet_in_either_language(ann, ben, nodes, open_wire):
    tricky = await open_wire(nodes[0], name="=1+1")
    event = await Event.create(ann, [ben, tricky], rounds=1)
    await event.start()
    await event.play_round()
    for language, rank, round in ("ja", "順位", "1回戦の相手"), ("en", "Rank", "Round 1 opponents"):
        text = (await event.ok("export", ben, language=language))["csv"]
        assert text.startswith("\ufeff")
        rows = list(csv.DictReader(io.StringIO(text[1:])))
        assert [(row[rank], row[round]) for row in rows] == [("1", "\t=1+1"), ("2", "ベン")]


async def test_what_strangers_read_is_screened(ann, nodes, open_wire):
    usual = {"game": "diamond", "system": "swiss", "table_size": 2}
    number = "call 090-1234-5678"
    assert refusal(await ann.ask("tournament_create", title=number, **usual))[1] == "contact"
    caller = await open_wire(nodes[1], name=number)
    event = await Event.create(ann, [caller])
    assert column(await event.view(), "name") == {caller.player: None}
    assert refusal(await event.ask("announce", text=number))[1] == "contact"


async def test_a_player_cannot_do_what_is_the_organisers(ann, ben):
    event = await Event.create(ann, [ann, ben])
    for what, fields in (
        *(("start", {}), ("pause", {}), ("end", {}), ("finish_round", {"round": 0})),
        *(("announce", {"text": "Hello"}), ("correct", {"room": "B" * 10, "places": [1, 2]})),
        *(("leave", {"player": ann.player}), ("join", {"player": ann.player})),
    ):
        assert refusal(await event.ask(what, ben, **fields)) == ("not_allowed", "not_organiser")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"game": "dragonchess", "table_size": 3}, "players"),
        ({"options": {"players": 3}}, "table_size"),
        ({"game": "go"}, "go"),
        ({"cpu_level": "god"}, "cpu_level"),
        ({"system": "knockout"}, "system"),
        ({"rounds": 0}, "rounds"),
    ],
)
async def test_bad_terms_are_refused_by_name(ann, fields, named):
    usual = {"game": "diamond", "system": "swiss", "table_size": 2}
    reply = await ann.ask("tournament_create", **usual | fields)
    assert reply["code"] == "bad_request"
    assert named in reply["message"]


@pytest.mark.parametrize("code", ["BBBBBBBBBB", "", "a\0b"])
async def test_a_wrong_code_is_unknown(ann, code):
    assert refusal(await ann.ask("tournament", tournament=code))[1] == "unknown_tournament"


async def test_a_round_robin_fills_up(ann, ben, crowd):
    event = await Event.create(ann, await crowd(40), system="round_robin")
    assert refusal(await event.ask("join", ben)) == ("not_allowed", "tournament_full")
    await event.ok("leave", event.players[0])
    await event.ok("join", ben)
