"""What each address, player and connection may still do on this node."""

import math
from collections import Counter

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_server.limits import Limits, TokenBucket, TokenBuckets

_MINUTE, _HOUR = 60, 3600
_PLAYERS_PER_ADDRESS = 40


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.connections: Counter[str] = Counter()
        self.requests = TokenBuckets(limits.address_requests_per_minute, _MINUTE)
        self.new_rooms = TokenBuckets(limits.new_rooms_per_hour, _HOUR)
        self.wrong_codes = TokenBuckets(limits.wrong_codes_per_hour, _HOUR)
        self.chat = TokenBuckets(limits.chat_lines_per_minute, _MINUTE)
        self.address_chat = TokenBuckets(
            limits.chat_lines_per_minute * _PLAYERS_PER_ADDRESS, _MINUTE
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


def extra_cost(request: requests.Request) -> float:
    """How many more requests this one is worth, in work for the node."""
    if isinstance(request, requests.Move):
        return 0
    match request:
        case requests.Preview():
            return 4 + len(request.moves or ()) / 10
        case requests.Import():
            return len(request.data) / 200
        case requests.Qr():
            return len(request.text.encode()) / 2
        case requests.Export():
            return 20
        case requests.Propose():
            return 9
        case requests.Watch(after=int(), mark=None):
            return 4
        case requests.Legal():
            return 1
        case _:
            return 0


_THINGS = {
    "requests": "requests",
    "new_rooms": "new rooms from your network",
    "wrong_codes": "wrong room codes from your network",
    "chat": "messages",
    "coach": "hints and reviews",
}
