"""Clubs: a class, a family or a circle, with its members and their cards."""

from msgspec import Struct

from hopstar_protocol.notices import Notice
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Request, Word

__all__ = ["ClubView"]


class ClubView(Struct, frozen=True):
    club: str


class Club(Request, frozen=True, kw_only=True):
    """Read a club's page."""

    club: Word


class ClubOk(Ok, frozen=True):
    view: ClubView


class ClubChanged(Notice, tag="club", frozen=True):
    view: ClubView


ClubRequest = Club
ClubReply = ClubOk
ClubNotice = ClubChanged
