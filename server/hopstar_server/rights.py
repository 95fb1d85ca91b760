"""What a player belongs to and may do, and what the operator allows on this server.

The archive decides both, and copies them to the live store. So they hold with the database down,
and no request waits for it to learn them.
"""

import hashlib

from msgspec import Struct

from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Access, Entered, Membership

POLICY_KEY = "policy"
RIGHTS_PREFIX = "rights:"

_WHY = {
    "banned": "The operator has banned you from this server.",
    "invitation_only": "This server is by invitation only.",
    "sheltered": "Your club plays only with its own members.",
    "members_only": "That is for the members of a club.",
    "not_organiser": "Only an organiser may do that.",
    "carded": "Ask your club's organiser for that.",
    "network_banned": "The operator has closed games with strangers to your network.",
    "switched_off": "The operator has switched that off.",
}


class Ban(Struct, frozen=True, omit_defaults=True):
    """With `network`, any address that the player connects from loses games with strangers."""

    until: int | None = None
    network: bool = False


class Rights(Struct, frozen=True, omit_defaults=True):
    clubs: tuple[Membership, ...] = ()
    card: str | None = None
    sheltered: bool = False
    """Whether the card's club keeps them from strangers."""
    tournaments: tuple[Entered, ...] = ()
    organises: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    blocked_by: tuple[str, ...] = ()
    """Never shown to the player."""
    invited: bool = False
    ban: Ban | None = None

    def membership(self, club: str | None) -> Membership | None:
        return next((one for one in self.clubs if one.club == club), None)

    def avoids(self, player: str | None) -> bool:
        return player in self.blocked or player in self.blocked_by

    def is_banned(self, now: int) -> bool:
        return self.ban is not None and (self.ban.until is None or now < self.ban.until)

    def lacks_any_of(self, earlier: "Rights") -> bool:
        """Whether something that was let in under the `earlier` rights might now be refused."""
        clubs = {one.club for one in self.clubs}
        return (
            any(
                one.club not in clubs or (one.organiser and one.club not in self.organises)
                for one in earlier.clubs
            )
            or self.sheltered > earlier.sheltered
            or self.ban not in (None, earlier.ban)
        )


NO_RIGHTS = Rights()


class Policy(Struct, frozen=True, omit_defaults=True):
    """`words` are screened besides our own. `networks` has when each `network_id`'s ban ends."""

    lobby: bool = True
    quick_match: bool = True
    invitation_only: bool = False
    words: tuple[str, ...] = ()
    networks: dict[str, int] = {}


def network_id(address: str) -> str:
    return hashlib.sha256(f"hopstar network\0{address}".encode()).hexdigest()[:20]


def denied(rights: Rights, policy: Policy, address: str, now: int) -> dict[str, str]:
    """The reason for each of play, create, lobby and match that is refused."""
    if rights.is_banned(now):
        return dict.fromkeys(("play", "create", "lobby", "match"), "banned")
    if policy.invitation_only and not (rights.invited or rights.clubs):
        return dict.fromkeys(("create", "lobby", "match"), "invitation_only")
    if rights.sheltered:
        return dict.fromkeys(("lobby", "match"), "sheltered")
    if policy.networks and now < policy.networks.get(network_id(address), 0):
        return dict.fromkeys(("lobby", "match"), "network_banned")
    switches = {"lobby": policy.lobby, "match": policy.quick_match}
    return {name: "switched_off" for name, is_on in switches.items() if not is_on}


def refusal(reason: str) -> Refusal:
    return Refusal("not_allowed", _WHY[reason], reason)


def access(rights: Rights, refused: dict[str, str]) -> Access:
    """What the player is told."""
    return Access(
        rights.clubs, rights.card, rights.tournaments, rights.organises, rights.blocked, refused
    )
