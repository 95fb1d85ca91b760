"""A challenge opens a private table, and must not undo what kept its two people safe."""

from tests.server.archive.clubbing import add_cards, new_club
from tests.server.archive.playing import refusal, win
from tests.support.turns import open_room

NUMBER = "090-1234-5678"


async def challenge(wire, other, **fields):
    room = await open_room(wire, "me", f"player:{other.player}", **fields)
    return await wire.until("snapshot", room=room)


async def test_a_challenge_is_screened_until_the_two_have_met_as_friends(ann, ben):
    await win(ann, ben, public=True)
    await ann.ok("hello", token=ann.token, name=NUMBER)
    table = await challenge(ann, ben)
    assert [seat.get("name") for seat in table["seats"]] == [None, "ベン"]
    said = await ann.ask("say", room=table["room"], text=NUMBER)
    assert refusal(said) == ("not_allowed", "contact")

    await win(ann, ben)
    await ann.ok("say", room=(await challenge(ann, ben))["room"], text=NUMBER)


async def test_a_challenge_takes_no_name_out_of_a_club(ann, nodes, open_wire):
    club = await new_club(ann, strangers=True)
    (card,) = await add_cards(ann, club, "山田 花子")
    child = await open_wire(nodes[1], link=card["code"], name=card["name"])
    await win(ann, child, club=club)
    assert "name" not in (await challenge(ann, child, public=True))["seats"][1]
    assert (await challenge(ann, child, club=club))["seats"][1]["name"] == card["name"]
