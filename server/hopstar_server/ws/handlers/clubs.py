"""The requests about clubs."""

from hopstar_protocol import clubs
from hopstar_protocol.codes import fold_code
from hopstar_server.features.clubs import cards, members, settings
from hopstar_server.features.clubs.page import open_page
from hopstar_server.ws.client import Client, Handlers


async def _club(client: Client, request: clubs.Club) -> clubs.ClubOk:
    page = await open_page(client, fold_code(request.club))
    read = client.node.clubs.follow(client, page.name, page.read) if request.follow else page.read()
    return clubs.ClubOk(request.id, (await read).view)


async def _unfollow(client: Client, _: clubs.ClubUnfollow) -> None:
    client.node.clubs.unfollow(client)


HANDLERS: Handlers = {
    clubs.ClubCreate: settings.create,
    clubs.Club: _club,
    clubs.ClubUnfollow: _unfollow,
    clubs.ClubConfigure: settings.configure,
    clubs.ClubDelete: settings.delete,
    clubs.ClubReadList: cards.read_list,
    clubs.ClubAdd: cards.add,
    clubs.ClubCards: cards.cards,
    clubs.ClubReplaceCard: cards.replace_card,
    clubs.ClubRename: members.rename,
    clubs.ClubSetRole: members.set_role,
    clubs.ClubRemove: members.remove,
    clubs.ClubLook: members.look,
    clubs.ClubJoin: members.join,
}
