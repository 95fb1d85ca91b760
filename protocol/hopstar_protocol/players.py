"""A player's devices, their ways back on a new one, their notifications and their data."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hopstar_protocol.history import GameSummary
from hopstar_protocol.puzzles import PuzzleData
from hopstar_protocol.ratings import Rating, RatingChange
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Label, PublicId, Request
from hopstar_protocol.safety import Blocked
from hopstar_protocol.text import require_printable
from hopstar_protocol.values import ChatLine

__all__ = ["AccountOk", "Device", "Entry", "GameData", "OwnReport", "Passkey", "TakeoutOk"]

Credential = Annotated[str, Meta(max_length=16_384)]
Endpoint = Annotated[str, Meta(max_length=2048, pattern=r"^[!-~]+$(?!\n)")]
Key = Annotated[str, Meta(max_length=128, pattern=r"^[A-Za-z0-9_-]+=*$(?!\n)")]


class Device(Struct, frozen=True):
    """`current` marks the one that asks, and `notified` those that get notifications."""

    device: str
    label: str | None
    added_at: int | None
    current: bool
    notified: bool


class Passkey(Struct, frozen=True):
    passkey: str
    label: str | None
    added_at: int


class GameData(Struct, frozen=True):
    """A game with its text record, and what the player said in it that is still kept."""

    summary: GameSummary
    record: str
    chat: tuple[ChatLine, ...]
    rating: RatingChange | None = None


class Entry(Struct, frozen=True):
    """A tournament that the player has entered, and the `name` that its standings have."""

    tournament: str
    title: str | None
    name: str | None


class OwnReport(Struct, frozen=True):
    """What the player wrote in a report that is still kept."""

    made_at: int
    topic: str
    text: str


class _Labelled(Request, frozen=True, kw_only=True):
    device: Label | None = None

    def __post_init__(self) -> None:
        require_printable("device", self.device or "")


class Link(_Labelled, frozen=True, kw_only=True):
    """Get a code that adds one device, once. `device` is what to call this one."""


class LinkOk(Ok, frozen=True):
    """A code for the `link` of a `hello`. A recovery code does not expire."""

    code: str
    expires_at: int | None


class RecoveryCode(_Labelled, frozen=True, kw_only=True):
    """Get a lasting code that adds a device. It replaces any earlier one."""


class Account(Request, frozen=True, kw_only=True):
    """List one's devices and ways back."""


class AccountOk(Ok, frozen=True):
    """`games` counts those that have ended, up to 100."""

    devices: tuple[Device, ...]
    passkeys: tuple[Passkey, ...]
    recovery_code_at: int | None
    games: int


class RemoveDevice(Request, frozen=True, kw_only=True):
    """Make another of one's devices a new player, with no games."""

    device: PublicId


class PasskeyOptions(Request, frozen=True, kw_only=True):
    """Begin to make a passkey, or to sign in with one."""

    purpose: Literal["add", "sign_in"]


class PasskeyOptionsOk(Ok, frozen=True):
    """WebAuthn's options, in their JSON form."""

    options: dict[str, Any]


class AddPasskey(_Labelled, frozen=True, kw_only=True):
    """Keep a new passkey. `credential` is WebAuthn's, as JSON text."""

    credential: Credential


class UsePasskey(Request, frozen=True, kw_only=True):
    """Get a code that adds this device to the passkey's player."""

    credential: Credential


class RemovePasskey(Request, frozen=True, kw_only=True):
    """Stop a passkey from working."""

    passkey: PublicId


class PushKey(Request, frozen=True, kw_only=True):
    """Get the server's public key, with which a browser subscribes to Web Push."""


class PushKeyOk(Ok, frozen=True):
    key: str


class Subscribe(Request, frozen=True, kw_only=True):
    """Have this device notified at a Web Push subscription. It replaces the device's last."""

    endpoint: Endpoint
    p256dh: Key
    auth: Key
    language: Literal["en", "ja"] = "en"


class Unsubscribe(Request, frozen=True, kw_only=True):
    """Stop this device's notifications."""


class Takeout(Request, frozen=True, kw_only=True):
    """Get a page of one's games in full. `before` is the `next` of the page before."""

    before: PublicId | None = None


class TakeoutOk(Ok, frozen=True):
    """Each page has the player's `ratings`, and their name on the public leaderboards.

    Only the first has their `tournaments`, blocks, `reports`, `feedback` and `puzzles`.
    """

    games: tuple[GameData, ...]
    next: str | None
    ratings: tuple[Rating, ...] = ()
    listed_as: str | None = None
    tournaments: tuple[Entry, ...] = ()
    blocked: tuple[Blocked, ...] = ()
    reports: tuple[OwnReport, ...] = ()
    feedback: str | None = None
    puzzles: PuzzleData | None = None


class Erase(Request, frozen=True, kw_only=True):
    """Delete oneself for good. `player` is one's own id, so that a repeat deletes nobody else."""

    player: PublicId


PlayerRequest = (
    Link
    | RecoveryCode
    | Account
    | RemoveDevice
    | PasskeyOptions
    | AddPasskey
    | UsePasskey
    | RemovePasskey
    | PushKey
    | Subscribe
    | Unsubscribe
    | Takeout
    | Erase
)
PlayerOk = LinkOk | AccountOk | PasskeyOptionsOk | PushKeyOk | TakeoutOk
