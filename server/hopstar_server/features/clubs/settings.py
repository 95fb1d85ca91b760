"""Making a club, changing its settings, and deleting it."""

from hopstar_protocol import clubs
from hopstar_protocol.codes import fold_code, make_code
from hopstar_server.features.caller import Caller
from hopstar_server.features.clubs.changes import changing, own_name, secret
from hopstar_server.room.chat import require_clean


async def create(caller: Caller, request: clubs.ClubCreate) -> clubs.ClubCreateOk:
    caller.require("create")
    caller.require_no_card()
    title, name = request.title.strip(), own_name(caller, request.name)
    for text in title, name:
        _require_no_abuse(caller, text)
    club = make_code(caller.identity.secret_for(request, "club"))
    key = secret(caller, request, "key")
    async with changing(caller) as archive:
        await archive.clubs.create(caller.asker, club, title, name, key, caller.now())
    return clubs.ClubCreateOk(request.id, club)


async def configure(caller: Caller, request: clubs.ClubConfigure) -> None:
    if request.title:
        _require_no_abuse(caller, request.title)
    club = fold_code(request.club)
    key = secret(caller, request, "key") if request.new_key else None
    async with changing(caller) as archive:
        await archive.clubs.configure(caller.asker, club, request, key, caller.now())


async def delete(caller: Caller, request: clubs.ClubDelete) -> None:
    async with changing(caller) as archive:
        await archive.clubs.delete(caller.asker, fold_code(request.club), caller.now())


def _require_no_abuse(caller: Caller, text: str) -> None:
    """Whoever is sent the joining link sees the title. It may well name a school."""
    screen = caller.node.context.policy.screen
    if screen.fault(text, name=True) == "abuse":
        require_clean(text, screen, name=True)
