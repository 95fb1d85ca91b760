"""The scenes of tables that are kept in order: by a host, a club or a tournament."""

from tests.compatibility.stage import Scene, token_of
from tests.server.archive.clubbing import admit, new_club
from tests.server.archive.tournament_play import Event


async def guarded(scene):
    """Cho is removed and Dai stays through a lock. The rematch remembers both."""
    await scene.begin("nim357")
    for who in ("cho", "dai"):
        await (await scene.wire(who)).ok("watch", room=scene.code)
    await scene.do("ann", "remove", player=scene.wires["cho"].player)
    await scene.do("ann", "configure", locked=True)
    await scene.do("ben", "resign")
    rematch = Scene(scene.server, "guarded-rematch")
    rematch.code = (await scene.do("ann", "rematch"))["room"]
    scene.notes["viewer"] = rematch.notes["viewer"] = token_of("dai")
    scene.notes["removed"] = rematch.notes["removed"] = token_of("cho")
    return rematch


async def classroom(scene):
    """It has ended, so its players can see it without the club, which is in the archive."""
    ann = await scene.wire("ann")
    club = await new_club(ann)
    await admit(ann, club, await scene.wire("ben"))
    await scene.begin("nim357", club=club)
    # Repeating `create` takes the club, and these samples have no archive.
    del scene.requests[0]
    await scene.move("ann")
    await scene.do("ben", "resign")
    scene.notes["viewer"] = token_of("ann")


async def contest(scene):
    """Dai organises, speaks to the table and pauses it."""
    players = {who: await scene.wire(who) for who in ("ann", "ben")}
    dai = await scene.wire("dai")
    event = await Event.create(dai, players.values(), game="nim357", rounds=1)
    scene.code = (await event.start())["tables"][0]["room"]
    for who in players:
        await scene.do(who, "join")
    await dai.ok("watch", room=scene.code)
    await scene.do("dai", "say", phrase="good_luck")
    await event.ok("pause")
    await dai.until("configured")
    await scene.do("dai", "adjudicate")


async def walkover(scene):
    """Ben never comes, and forfeits."""
    players = [await scene.wire(who) for who in ("ann", "ben")]
    event = await Event.create(await scene.wire("dai"), players, game="nim357", rounds=1)
    scene.code = (await event.start())["tables"][0]["room"]
    await scene.do("ann", "join")
    await scene.do("dai", "adjudicate")


SCENES = guarded, classroom, contest, walkover
