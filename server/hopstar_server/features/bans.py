"""What happens when a banned player comes."""

from hopstar_server.features.caller import Caller


async def note_network(caller: Caller) -> None:
    """The caller is under a ban that takes in their network."""
