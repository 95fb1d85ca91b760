"""Adding a class from its list, and the cards that sign its children in."""

import base64
from functools import partial

from msgspec.structs import replace

from hopstar_protocol import clubs
from hopstar_protocol.codes import fold_code
from hopstar_server.features import rendering
from hopstar_server.features.caller import Caller
from hopstar_server.features.clubs import lists
from hopstar_server.features.clubs.changes import changing, secret


async def read_list(caller: Caller, request: clubs.ClubReadList) -> clubs.ClubReadListOk:
    archive = await caller.archive()
    members = await archive.club_cards.names(caller.asker, fold_code(request.club))
    return await caller.compute(partial(lists.read, request, members))


async def add(caller: Caller, request: clubs.ClubAdd) -> clubs.ClubAddOk:
    def new_card(number: int, name: str) -> clubs.Card:
        # No token has this id, so the card is the only way to be this player.
        player = base64.urlsafe_b64encode(caller.identity.secret_for(request, f"id {number}")[:15])
        return clubs.Card(player.decode(), name.strip(), secret(caller, request, f"card {number}"))

    club, wanted = fold_code(request.club), [new_card(*one) for one in enumerate(request.names)]
    async with changing(caller) as archive:
        made, existing = await archive.club_cards.add(caller.asker, club, wanted, caller.now())
    return clubs.ClubAddOk(request.id, tuple(made), tuple(existing))


async def cards(caller: Caller, request: clubs.ClubCards) -> clubs.ClubCardsOk:
    archive, club = await caller.archive(), fold_code(request.club)
    found = await archive.club_cards.cards(caller.asker, club, request.players)
    if request.url:
        links = [request.url + card.code for card in found]
        pictures = await caller.compute(partial(rendering.qr_codes, links))
        found = [replace(card, qr=rows) for card, rows in zip(found, pictures, strict=True)]
    return clubs.ClubCardsOk(request.id, tuple(found))


async def replace_card(caller: Caller, request: clubs.ClubReplaceCard) -> clubs.ClubCardsOk:
    club, player = fold_code(request.club), request.player
    code = secret(caller, request, f"card {player}")
    async with changing(caller) as archive:
        card = await archive.club_cards.replace(caller.asker, club, player, code, caller.now())
    return clubs.ClubCardsOk(request.id, (card,))
