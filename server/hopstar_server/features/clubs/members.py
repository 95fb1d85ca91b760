"""Joining a club by its link, a member's name and role, and leaving."""

from hopstar_protocol import clubs
from hopstar_protocol.codes import fold_code
from hopstar_server.features.caller import Caller
from hopstar_server.features.clubs.changes import changing, own_name
from hopstar_server.features.guessing import guessing
from hopstar_server.room.chat import require_clean


async def look(caller: Caller, request: clubs.ClubLook) -> clubs.ClubJoinOk:
    archive = await caller.archive()
    with guessing(caller, "bad_key"):
        return await archive.club_members.look(caller.asker, fold_code(request.key), request.id)


async def join(caller: Caller, request: clubs.ClubJoin) -> clubs.ClubJoinOk:
    key, name = fold_code(request.key), own_name(caller, request.name)
    require_clean(name, caller.node.context.policy.screen, name=True)
    async with changing(caller) as archive:
        with guessing(caller, "bad_key"):
            return await archive.club_members.join(
                caller.asker, key, name, request.id, caller.now()
            )


async def rename(caller: Caller, request: clubs.ClubRename) -> None:
    """An organiser is not screened: no list of words may refuse a child's real name."""
    club, name = fold_code(request.club), request.name.strip()
    async with changing(caller) as archive:
        if not await archive.club_pages.organises(caller.asker, club):
            require_clean(name, caller.node.context.policy.screen, name=True)
        await archive.club_members.rename(caller.asker, club, request.player, name, caller.now())


async def set_role(caller: Caller, request: clubs.ClubSetRole) -> None:
    club, player = fold_code(request.club), request.player
    async with changing(caller) as archive:
        await archive.club_members.set_role(caller.asker, club, player, request.role, caller.now())


async def remove(caller: Caller, request: clubs.ClubRemove) -> None:
    async with changing(caller) as archive:
        query = archive.club_members.erase if request.erase else archive.club_members.remove
        await query(caller.asker, fold_code(request.club), request.player, caller.now())
