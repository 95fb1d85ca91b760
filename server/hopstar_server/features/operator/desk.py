"""The use cases of the operator's page. None can be reached without the secret."""

from functools import partial
from typing import NamedTuple, Self

from hopstar_protocol.codes import fold_code, read_code
from hopstar_server.archive import operator_rows as rows
from hopstar_server.archive.client import Archive
from hopstar_server.features import players
from hopstar_server.features.caller import Caller
from hopstar_server.features.guessing import guessing
from hopstar_server.features.operator import census, requests
from hopstar_server.features.operator.word_list import read_words
from hopstar_server.room import moderation

INVITATION_LENGTH = 16


class Desk(NamedTuple):
    caller: Caller
    archive: Archive

    @classmethod
    async def open(cls, caller: Caller, secret: str) -> Self:
        archive = await caller.archive()
        with guessing(caller, "bad_secret"):
            await archive.operators.require_secret(secret)
        return cls(caller, archive)

    async def counts(self, request: requests.Counts) -> dict[str, int]:
        node = self.caller.node
        live = await census.take(node, self.caller.quotas)
        _, public = await node.context.store.lobby.page(0, 1)
        lasting = await self.archive.operators.counts(request.since)
        return {
            "connections": live.connections,
            "rooms": len(live.rooms),
            "public": public,
        } | lasting

    async def reports(self, request: requests.Reports) -> rows.Paged[rows.Filed]:
        return await self.archive.reports.page(request.dealt, request.before)

    async def mark(self, request: requests.Mark) -> None:
        await self.archive.reports.mark(self._act(), request.reports, request.dealt)

    async def feedback(self, _: requests.Nothing) -> rows.Opinions:
        return await self.archive.feedback.summary()

    async def find(self, request: requests.Find) -> list[rows.Found]:
        """A room's code may be typed in any case and width."""
        find, text, now = self.archive.operators.find, request.text.strip(), self.caller.now()
        return await find(text, now) or await find(fold_code(text) or text, now)

    async def close(self, request: requests.Close) -> None:
        with self.caller.node.hold(read_code(request.room)) as live:
            await live.current()
            await live.log.commit(moderation.close)
        await self.archive.audit.record(self._act(), "room_closed", live.code, request.reason)

    async def bans(self, _: requests.Nothing) -> list[rows.Banned]:
        return await self.archive.bans.listed(self.caller.now())

    async def ban(self, request: requests.Ban) -> None:
        terms = request.player, request.days, request.reason, request.network
        await self.archive.bans.add(self._act(), *terms)
        await self.caller.publish()

    async def lift(self, request: requests.Lift) -> None:
        await self.archive.bans.lift(self._act(), request.player)
        await self.caller.publish()

    async def settings(self, _: requests.Nothing) -> dict[str, object]:
        policy = await self.archive.operators.policy()
        return {
            "lobby": policy.lobby,
            "quick_match": policy.quick_match,
            "invitation_only": policy.invitation_only,
            "words": policy.words,
        }

    async def switch(self, request: requests.Switch) -> None:
        await self.archive.operators.switch(self._act(), request.name, request.on)
        await self.caller.publish()

    async def words(self, request: requests.Words) -> tuple[str, ...]:
        words = await self.archive.compute(partial(read_words, request.text))
        await self.archive.operators.change_words(self._act(), request.shown, words)
        await self.caller.publish()
        return words

    async def invitations(self, _: requests.Nothing) -> list[rows.Invitation]:
        return await self.archive.invitations.listed()

    async def invite(self, request: requests.Invite) -> str:
        code = players.new_code(INVITATION_LENGTH)
        await self.archive.invitations.add(self._act(), code, request.label, request.places)
        return code

    async def revoke(self, request: requests.Revoke) -> None:
        await self.archive.invitations.revoke(self._act(), request.code, request.withdraw)
        await self.caller.publish()

    async def audit(self, request: requests.Page) -> rows.Paged[rows.Deed]:
        return await self.archive.audit.page(request.before)

    def _act(self) -> rows.Act:
        return rows.Act("page", self.caller.now())
