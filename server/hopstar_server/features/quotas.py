"""What each address and player may still do on this node."""

import math
from collections import Counter

from hopstar_protocol.errors import Refusal
from hopstar_server.limits import Limits, TokenBucket, TokenBuckets

_MINUTE, _HOUR = 60, 3600
_PLAYERS_PER_ADDRESS = 40


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.connections: Counter[str] = Counter()
        self.requests = TokenBuckets(limits.address_requests_per_minute, _MINUTE)
        self.prompt_requests = TokenBuckets(limits.address_requests_per_minute / 2400, 0.25)
        """The costlier requests that an address may make before they have to take turns."""
        self.new_rooms = TokenBuckets(limits.new_rooms_per_hour, _HOUR)
        self.uploads = TokenBuckets(limits.uploads_per_hour, _HOUR)
        self.wrong_codes = TokenBuckets(limits.wrong_codes_per_hour, _HOUR)
        self.account_changes = TokenBuckets(limits.account_changes_per_hour, _HOUR)
        self.organising = TokenBuckets(limits.organising_per_hour, _HOUR)
        self.puzzle_results = TokenBuckets(limits.puzzle_results_per_hour, _HOUR)
        self.reports = TokenBuckets(limits.reports_per_hour, _HOUR)
        self.address_reports = TokenBuckets(limits.reports_per_hour * _PLAYERS_PER_ADDRESS, _HOUR)
        self.chat = TokenBuckets(limits.chat_lines_per_minute, _MINUTE)
        self.address_chat = TokenBuckets(
            limits.chat_lines_per_minute * _PLAYERS_PER_ADDRESS, _MINUTE
        )
        self.analyses = TokenBuckets(limits.analyses_per_minute, _MINUTE)
        self.address_analyses = TokenBuckets(
            limits.analyses_per_minute * _PLAYERS_PER_ADDRESS, _MINUTE
        )
        self.coach = TokenBuckets(limits.coach_seconds_per_hour, _HOUR)
        self.address_coach = TokenBuckets(
            limits.coach_seconds_per_hour * _PLAYERS_PER_ADDRESS, _HOUR
        )

    def connect(self, address: str) -> None:
        self.connections[address] += 1

    def disconnect(self, address: str) -> None:
        self.connections[address] -= 1
        if not self.connections[address]:
            del self.connections[address]


def too_many(reason: str, seconds: float) -> Refusal:
    message = f"Too many {_THINGS[reason]}. Try again in {math.ceil(seconds)} s."
    return Refusal("rate_limited", message, reason, retry_after_ms=math.ceil(seconds * 1000))


def require(bucket: TokenBucket, reason: str, amount: float = 1) -> None:
    if seconds := bucket.wait(amount):
        raise too_many(reason, seconds)


def take(bucket: TokenBucket, reason: str, amount: float = 1) -> None:
    if seconds := bucket.take(amount):
        raise too_many(reason, seconds)


_THINGS = {
    "requests": "requests",
    "new_rooms": "new rooms from your network",
    "uploads": "uploaded games",
    "wrong_codes": "wrong room codes from your network",
    "account_changes": "changes to devices and codes from your network",
    "organising": "changes to clubs and tournaments from your network",
    "puzzle_results": "results of puzzles from your network",
    "reports": "reports",
    "chat": "messages",
    "coach": "hints, reviews and analyses",
}
