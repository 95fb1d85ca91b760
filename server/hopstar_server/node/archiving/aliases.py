"""Copying aliases and rights to the live store, where `hello` reads them with the archive down."""

import asyncio
from functools import partial

from hopstar_server.archive.client import Archive
from hopstar_server.node.context import Context


async def publish(context: Context, archive: Archive) -> None:
    """Those that have changed. A node that dies half way leaves them to any other."""
    await context.publishing.run(archive, partial(_publish, context, archive))


async def _publish(context: Context, archive: Archive) -> None:
    # Rights go first, so that no device is ever a child without that child's rules.
    for source in archive.rights, archive.players:
        while changed := await source.aliases(published=False):
            await asyncio.gather(*(context.store.aliases.put(*alias) for alias in changed))
            context.published.set()
            await source.mark_published(changed)


async def publish_again(context: Context, archive: Archive) -> None:
    """All the others, in case the store has lost any."""
    for source in archive.rights, archive.players:
        after = ""
        while batch := await source.aliases(published=True, after=after):
            await asyncio.gather(*(context.store.aliases.put(*alias) for alias in batch))
            after = batch[-1].device
