"""Why a connection to Redis failed, when TLS is or may be the cause."""

import ssl
from collections.abc import Iterator
from dataclasses import replace

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.link import FAILURES, ask_once
from hopstar_server.store.redis.url import EXCLUDED_FLAGS, Address, RedisUrl


async def require_trusted(url: RedisUrl, address: Address, error: BaseException) -> None:
    """Raise `StartupError` if `error` came of refusing the server's certificate."""
    if not (refusal := _refusal_in(error)):
        return
    # A second handshake, with no login, shows whether only the strict checks stand in the way.
    relaxed = {**(url.tls or {}), EXCLUDED_FLAGS: [ssl.VERIFY_X509_STRICT]}
    try:
        await ask_once(replace(url, tls=relaxed, username=None, password=None, db=0), address, [])
    except FAILURES as second:
        cause = _words(_refusal_in(second) or refusal)
        raise StartupError(f"Cannot use Redis at {address}: {cause}.") from None
    raise StartupError(
        f"Cannot use Redis at {address}: {_words(refusal)}. Only the strict X.509 checks refuse "
        f"it, as they do many private authorities. Add {EXCLUDED_FLAGS}=VERIFY_X509_STRICT to the "
        "URL's options; the chain and the host name are still checked."
    )


def likely_cause(url: RedisUrl, error: BaseException) -> str | None:
    """Redis often drops such a connection without a word, as does a proxy whose Redis is down."""
    if url.tls is not None and isinstance(error, TimeoutError):
        return "If that port has no TLS, begin the URL with redis instead of rediss."
    if not _was_dropped(error):
        return None
    if url.tls is None:
        return "If that port wants TLS, begin the URL with rediss."
    if "ssl_certfile" in url.tls:
        return "It may not trust the client certificate in ssl_certfile."
    return "It probably wants a client certificate: give ssl_certfile and ssl_keyfile."


def _words(refusal: ssl.SSLCertVerificationError) -> str:
    return f"certificate verify failed: {refusal.verify_message.rstrip('.')}"


def _refusal_in(error: BaseException) -> ssl.SSLCertVerificationError | None:
    return next((e for e in _chain(error) if isinstance(e, ssl.SSLCertVerificationError)), None)


def _was_dropped(error: BaseException) -> bool:
    drops = ssl.SSLError, ConnectionResetError, BrokenPipeError
    return any(isinstance(e, drops) or "closed by server" in str(e) for e in _chain(error))


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """redis-py wraps what went wrong in its own `ConnectionError`."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
