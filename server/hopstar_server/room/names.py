"""The name that a person has at a table. Among strangers it is screened, as chat is.

A room's state is screened as it is folded, so whatever is made from the state is screened too:
snapshots, listings, chat, records and rematches. A fold knows only our own words; the operator's
are applied when a person sits down and when a table is made public.
"""

from msgspec.structs import replace

from hopstar_protocol.values import Seat, Settings
from hopstar_server.room.environment import Person
from hopstar_server.screening import DEFAULT, Screen


def among_strangers(settings: Settings) -> bool:
    by_link = bool(settings.tournament and not settings.club)
    return settings.public or settings.matched or settings.screened or by_link


def of(person: Person, settings: Settings, screen: Screen) -> str | None:
    if membership := person.rights.membership(settings.club):
        return membership.name
    return shown(settings, outside_clubs(person), screen)


def outside_clubs(person: Person) -> str | None:
    """The name on a child's card is from a class list, and never leaves the club."""
    card = person.rights.membership(person.rights.card)
    return None if card and card.name == person.name else person.name


def shown(settings: Settings, name: str | None, screen: Screen = DEFAULT) -> str | None:
    return None if name and among_strangers(settings) and screen.fault(name, name=True) else name


def screened(
    settings: Settings, seats: tuple[Seat, ...], screen: Screen = DEFAULT
) -> tuple[Seat, ...]:
    return tuple(
        seat if shown(settings, seat.name, screen) == seat.name else replace(seat, name=None)
        for seat in seats
    )
