"""Limiting guesses at a code or a secret."""

from collections.abc import Iterator
from contextlib import contextmanager

from hopstar_protocol.errors import Refusal
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller


@contextmanager
def guessing(caller: Caller, wrong: str) -> Iterator[None]:
    """A refusal with the reason `wrong` counts as a wrong room code does."""
    wrong_codes, is_wrong = caller.quotas.wrong_codes[caller.address], False
    # Paid first and returned, as otherwise many guesses at once would all pass the limit.
    quotas.take(wrong_codes, "wrong_codes")
    try:
        yield
    except Refusal as refusal:
        is_wrong = refusal.reason == wrong
        raise
    finally:
        wrong_codes.spend(0 if is_wrong else -1)
