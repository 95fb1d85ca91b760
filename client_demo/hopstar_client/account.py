"""A player's devices, their ways back on a new one, their notifications and their data."""

import json
from collections.abc import AsyncIterator, Mapping
from typing import Any, Literal

from hopstar_client.connection import Connection
from hopstar_client.paging import pages
from hopstar_protocol import players
from hopstar_protocol.replies import Ok


class Account:
    """A `Client` has one, as `client.account`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._ask = connection.ask

    async def read(self) -> players.AccountOk:
        """The player's devices and passkeys, and when their recovery code was made."""
        return await self._ask(players.Account, players.AccountOk)

    async def link(self) -> players.LinkOk:
        """A code for another client's `link`. It is good once, until `expires_at`."""
        return await self._ask(players.Link, players.LinkOk, device=self._device)

    async def recovery_code(self) -> str:
        """A lasting code for another client's `link`. It replaces any earlier one."""
        return (await self._ask(players.RecoveryCode, players.LinkOk, device=self._device)).code

    async def remove_device(self, device: str) -> None:
        """Make another of the player's devices a new player, with no games."""
        await self._ask(players.RemoveDevice, Ok, device=device)

    async def passkey_options(self, purpose: Literal["add", "sign_in"]) -> dict[str, Any]:
        """WebAuthn's options in their JSON form, for an authenticator to answer."""
        reply = await self._ask(players.PasskeyOptions, players.PasskeyOptionsOk, purpose=purpose)
        return reply.options

    async def add_passkey(self, credential: Mapping[str, Any]) -> None:
        """Keep the passkey with which an authenticator answered the options for `add`."""
        text = json.dumps(dict(credential))
        await self._ask(players.AddPasskey, Ok, credential=text, device=self._device)

    async def use_passkey(self, credential: Mapping[str, Any]) -> None:
        """Become a device of the passkey's player, with an answer to the options for `sign_in`."""
        text = json.dumps(dict(credential))
        reply = await self._ask(players.UsePasskey, players.LinkOk, credential=text)
        await self._connection.greet_again(link=reply.code)

    async def remove_passkey(self, passkey: str) -> None:
        await self._ask(players.RemovePasskey, Ok, passkey=passkey)

    async def push_key(self) -> str:
        """The server's public key, which a push service needs to make a subscription."""
        return (await self._ask(players.PushKey, players.PushKeyOk)).key

    async def subscribe(
        self, endpoint: str, p256dh: str, auth: str, language: Literal["en", "ja"] = "en"
    ) -> None:
        """Have this device notified at a Web Push subscription."""
        keys = {"p256dh": p256dh, "auth": auth}
        await self._ask(players.Subscribe, Ok, endpoint=endpoint, language=language, **keys)

    async def unsubscribe(self) -> None:
        await self._ask(players.Unsubscribe, Ok)

    async def takeout(self) -> AsyncIterator[players.GameData]:
        """Each of the player's games, with its record and what they said in it."""
        async for page in pages(self._connection, players.Takeout, players.TakeoutOk):
            for game in page.games:
                yield game

    async def erase(self) -> None:
        """Delete the player for good. The client goes on with no name and no games."""
        await self._ask(players.Erase, Ok, player=self._connection.welcome.player)
        self._connection.identity["name"] = None
        await self._connection.greet_again()

    @property
    def _device(self) -> str | None:
        device: str | None = self._connection.identity["device"]
        return device
