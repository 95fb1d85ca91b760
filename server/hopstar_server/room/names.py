"""Among strangers, a name may no more be a link than a line of chat may.

A room's state is screened as it is folded, so whatever is made from the state is screened too:
snapshots, listings, chat, records and rematches.
"""

from msgspec.structs import replace

from hopstar_protocol.values import Seat, Settings
from hopstar_server.screening import has_link


def shown(settings: Settings, name: str | None) -> str | None:
    among_strangers = settings.public or settings.matched
    return None if among_strangers and name and has_link(name) else name


def screened(settings: Settings, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(
        seat if shown(settings, seat.name) == seat.name else replace(seat, name=None)
        for seat in seats
    )
