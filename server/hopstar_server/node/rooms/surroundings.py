"""What a decision in an open room needs to know besides its log."""

from hopstar_server.node.context import Context
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.room.environment import Environment


class Surroundings:
    __slots__ = ("_audience", "_code", "_context", "acts_unwatched")

    def __init__(self, code: str, context: Context, audience: Audience) -> None:
        self._code = code
        self._context = context
        self._audience = audience
        self.acts_unwatched = False

    def env(self) -> Environment:
        store, away = self._context.store, self._audience.away
        outages = store.outages(self._code)
        if away and outages:
            # Nobody can come back while the store is down, so an absence counts from its return.
            away = {player: max(since, outages[-1][1]) for player, since in away.items()}
        is_watched = bool(self._audience.watchers) or self.acts_unwatched
        return Environment(store.now(), away, outages, is_watched, self._context.policy.screen)
