"""A club, a tournament and an operator's work, for a sample backup."""

from tests.server.archive.clubbing import add_cards, admit, new_club
from tests.server.archive.tournament_play import Event


async def run_a_class(teacher, member, connect):
    """The requests that show all of it, and the code of a card."""
    club = await new_club(teacher, chat="phrases")
    cards = await add_cards(teacher, club, "はると", "=ゆい", "そうた", "めい")
    await teacher.ok("club_remove", club=club, player=cards.pop()["player"])
    await admit(teacher, club, member)
    pupils = [await connect(None, link=card["code"]) for card in cards]
    event = await Event.create(teacher, [member, *pupils], game="nim357", rounds=2, club=club)
    first = (await event.start())["tables"][0]
    await event.play_round()
    await event.ok("correct", room=first["room"], places=[1, 1])
    await event.ok("announce", text="あと 5 ふん")
    await event.start(round=2)
    await event.play_round()
    await event.until(status="ended")
    for pupil in pupils:
        await pupil.close()
    requests = [
        {"type": "club_cards", "club": club},
        {"type": "tournament_export", "tournament": event.code},
    ]
    return requests, cards[0]


async def keep_order(player, desk, connect):
    """The operator's routes that show all of it, and the token of somebody who is banned."""
    pest = await connect("Pest")
    await player.ok("block", player=pest.player)
    await player.ok("report", topic="problem", text="こまが うごかない")
    await player.ok("feedback", rating="good", language="ja")
    await desk.ok("ban", player=pest.player, days=None, network=True, reason="Rudeness")
    await pest.closed()
    await player.ok("redeem", code=await desk.ok("invite", label="Neighbours", places=5))
    await desk.ok("words", shown=[], text="ひみつのことば")
    await desk.ok("switch", name="lobby", on=False)
    return ["reports", "feedback", "bans", "invitations", "settings", "audit"], pest.token
