"""Making a club, and getting people into it."""

from tests.support.waiting import eventually


async def new_club(organiser, title="3年2組", **settings):
    club = (await organiser.ok("club_create", title=title))["club"]
    if settings:
        await organiser.ok("club_configure", club=club, **settings)
    return club


async def add_cards(organiser, club, *names):
    return (await organiser.ok("club_add", club=club, names=names))["cards"]


async def view(wire, club):
    return (await wire.ok("club", club=club))["view"]


async def key_of(organiser, club):
    return (await view(organiser, club))["office"]["key"]


async def admit(organiser, club, wire, role="member"):
    """Let somebody in by the joining link."""
    await organiser.ok("club_configure", club=club, joining="open")
    await wire.ok("club_join", key=await key_of(organiser, club))
    await organiser.ok("club_set_role", club=club, player=wire.player, role=role)


async def told(wire, holds):
    """The followed page, once this holds of it."""

    def latest():
        pages = wire.all("club")
        return pages and holds(pages[-1]["view"]) and pages[-1]["view"]

    return await eventually(latest)


def names(people):
    return [one["name"] for one in people]
