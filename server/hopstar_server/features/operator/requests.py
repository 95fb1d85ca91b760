"""What the operator's page may ask, with the limits on each field."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopstar_protocol.requests import Count, Label, PublicId, Word
from hopstar_protocol.text import require_printable

PLACES = 100_000


class Nothing(Struct, frozen=True):
    pass


class Counts(Struct, frozen=True):
    """`since` is when the operator's day began."""

    since: Annotated[int, Meta(ge=0, lt=2**53)]


class Page(Struct, frozen=True):
    before: Count | None = None


class Reports(Page, frozen=True):
    dealt: bool = False


class Mark(Struct, frozen=True):
    reports: Annotated[list[PublicId], Meta(max_length=100)]
    dealt: bool


class Find(Struct, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=64)]

    def __post_init__(self) -> None:
        require_printable("text", self.text)


class _Reasoned(Struct, frozen=True):
    reason: Annotated[str, Meta(max_length=200, pattern=r"\S")]

    def __post_init__(self) -> None:
        require_printable("reason", self.reason)


class Close(_Reasoned, frozen=True):
    room: Word


class Ban(_Reasoned, frozen=True):
    """Null `days` is for good."""

    player: PublicId
    days: Annotated[int, Meta(ge=1, le=3650)] | None
    network: bool = False


class Lift(Struct, frozen=True):
    player: PublicId


class Switch(Struct, frozen=True):
    name: Literal["lobby", "quick_match", "invitation_only"]
    on: bool


class Words(Struct, frozen=True):
    """`shown` is the list that was there when `text` was typed."""

    shown: tuple[str, ...]
    text: Annotated[str, Meta(max_length=200_000)]


class Invite(Struct, frozen=True):
    label: Label
    places: Annotated[int, Meta(ge=1, le=PLACES)]

    def __post_init__(self) -> None:
        require_printable("label", self.label)


class Revoke(Struct, frozen=True):
    code: PublicId
    withdraw: bool = False
