"""What players tell the operator: reports, and how they found the game."""

import re

from hopstar_protocol import safety
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import RoomRequest
from hopstar_server.archive.operator_rows import Account, Party, Scene
from hopstar_server.features import players, quotas
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms.chat import decode_lines
from hopstar_server.version import VERSION

# A page's secrets are in its query, or follow the screen's name after the `#`.
_PAGE = re.compile(r"(/[^?#]*)(?:\?[^#]*)?(#/[a-z-]*)?")


async def report(caller: Caller, request: safety.Report) -> None:
    archive, key = await caller.archive(), caller.identity.request_key(request).hex()
    if await archive.reports.has(key):
        return
    own, shared = caller.quotas.reports, caller.quotas.address_reports
    quotas.require(own[caller.player], "reports")
    quotas.require(shared[caller.address], "reports")
    scene = await _scene(caller, request.room) if request.room else None
    page = _PAGE.match(request.page)
    account = Account(
        request.topic,
        VERSION,
        Party(caller.player, caller.person.name),
        _subject(request, scene),
        scene,
        request.line,
        request.text.strip(),
        "".join(page.groups("")) if page else "",
        request.browser,
        request.language,
        request.screen,
    )
    await archive.reports.add(key, account, caller.now())
    own[caller.player].spend()
    shared[caller.address].spend()


async def feedback_due(caller: Caller, request: safety.FeedbackDue) -> safety.FeedbackDueOk:
    archive, key = await caller.archive(), caller.identity.request_key(request).hex()
    return safety.FeedbackDueOk(request.id, await archive.feedback.ask(caller.player, key))


async def feedback(caller: Caller, request: safety.Feedback) -> None:
    archive = await caller.archive()
    players.pay_for_change(caller)
    await archive.feedback.give(caller.player, request, VERSION, caller.now())


async def _scene(caller: Caller, typed: str) -> Scene | None:
    """None if the room is gone or cannot be read, which is no reason to lose the report."""
    try:
        await caller.find(RoomRequest(id="report", room=typed))
    except Refusal as refusal:
        # Somebody who has just been put out may still report. Only the operator sees the room.
        if refusal.code != "not_allowed":
            return None
    with caller.node.hold(read_code(typed)) as live:
        room = await live.current()
    lines = decode_lines(await caller.node.context.store.chat.recent(live.code))
    return Scene(
        live.code,
        room.opened.game,
        room.status,
        room.moves.ply,
        room.last.position,
        room.settings.public,
        room.settings.club,
        room.seats,
        tuple(lines),
    )


def _subject(request: safety.Report, scene: Scene | None) -> Party | None:
    """A line is its speaker's, whomever the reporter names."""
    if not request.player:
        return None
    lines, seats = (scene.chat, scene.seats) if scene else ((), ())
    player = next((line.player for line in lines if line.key == request.line), request.player)
    names = [seat.name for seat in seats if seat.player == player]
    names += [line.name for line in reversed(lines) if line.player == player]
    return Party(player, next(filter(None, names), None))
