"""The operator's policy, as this node last read it from the store."""

import msgspec

from hopstar_server.rights import POLICY_KEY, Policy
from hopstar_server.screening import DEFAULT, Screen
from hopstar_server.store.contract import Store


class CurrentPolicy:
    def __init__(self, store: Store) -> None:
        self.value = Policy()
        self.screen = DEFAULT
        self.is_known = False
        self._store = store

    async def read(self) -> None:
        if text := await self._store.aliases.get(POLICY_KEY):
            words, self.value = self.value.words, msgspec.json.decode(text, type=Policy)
            if self.value.words != words:
                self.screen = Screen(self.value.words)
        self.is_known = True
