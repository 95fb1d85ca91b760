"""Copying devices' aliases to the live store, where `hello` reads them with the archive down."""

import asyncio

from hopstar_server.archive.client import Archive
from hopstar_server.store.contract import Store


async def publish(store: Store, archive: Archive) -> None:
    """Those that have changed. A node that dies half way leaves them to any other."""
    while changed := await archive.players.aliases(published=False):
        await asyncio.gather(*(store.aliases.put(*alias) for alias in changed))
        await archive.players.mark_published(changed)


async def publish_again(store: Store, archive: Archive) -> None:
    """All the others, in case the store has lost any."""
    after = ""
    while batch := await archive.players.aliases(published=True, after=after):
        await asyncio.gather(*(store.aliases.put(*alias) for alias in batch))
        after = batch[-1].device
