"""Reading the values of flags, with a plain line for each mistake."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from platformdirs import user_data_path

from hopstar_server.archive import FILE_NAME
from hopstar_server.errors import StartupError

if TYPE_CHECKING:
    from hopstar_server.store.contract import Store
    from hopstar_server.store.redis.url import RedisUrl

_POSTGRES_SCHEMES = "postgresql", "postgres", "postgresql+psycopg"
_UNIT_MS = {"s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_LONGEST_MS = 36_500 * _UNIT_MS["d"]


def data_folder(given: Path | None) -> Path:
    if given is None:
        return user_data_path("hopstar", appauthor=False)
    if re.match(r"rediss?(\+\w+)?:", str(given)):
        raise StartupError("--data needs a folder. Give a Redis URL with --redis.")
    try:
        return given.expanduser()
    except RuntimeError:
        raise StartupError(f"--data is {given}, but there is no such home folder.") from None


def runtime_folder(data: Path | None, given: Path | None) -> Path:
    return given or data_folder(data) / "offline"


def redis_url(text: str) -> "RedisUrl":
    from hopstar_server.store.redis.url import parse_url  # It brings in all of redis-py.

    return parse_url(text)


def open_store(place: "RedisUrl | Path", replicas: int = 0) -> "Store":
    """Each store's library is slow to import, and a node needs only one of them."""
    if isinstance(place, Path):
        from hopstar_server.store.sqlite.store import SqliteStore

        return SqliteStore(place)
    from hopstar_server.store.redis.store import RedisStore

    return RedisStore(place, replicas)


def archive_location(data: Path | None, database: str | None) -> Path | str:
    if not database:
        return data_folder(data) / FILE_NAME
    scheme, _, rest = database.strip().partition("://")
    try:
        is_valid = scheme in _POSTGRES_SCHEMES and urlsplit(f"//{rest}").port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise StartupError(
            "--database needs a URL such as postgresql://USER:PASSWORD@HOST:5432/NAME, with any "
            "@, / or # in the password percent-encoded. For SQLite, give its folder with --data."
        )
    return f"postgresql://{rest}"


def describe_archive(location: Path | str) -> str:
    """With no password."""
    if isinstance(location, Path):
        return str(location)
    parts = urlsplit(location)
    return f"PostgreSQL at {parts.netloc.rpartition('@')[2]}{parts.path}"


def listed(values: Iterable[str] | None) -> list[str]:
    """A flag may be repeated, or hold several values between commas."""
    return [item for value in values or () for item in value.replace(",", " ").split()]


def duration_ms(flag: str, text: str) -> int:
    found = re.fullmatch(r"(\d+)\s*([smhd])", text.strip().lower())
    duration = int(found[1]) * _UNIT_MS[found[2]] if found else 0
    if not 0 < duration <= _LONGEST_MS:
        raise StartupError(f"{flag} needs a time such as 90s, 30m, 12h or 14d, not {text!r}.")
    return duration


def origin(flag: str, text: str) -> str:
    """As a browser writes it."""
    mistake = StartupError(f"{flag} needs an address such as https://example.org, not {text!r}.")
    try:
        parts = urlsplit(text.strip().lower())
        default_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
        name, colon, port = parts.netloc.partition(":")
        host = name.encode("idna").decode() + colon + port
    except (ValueError, KeyError):
        raise mistake from None
    if not re.fullmatch(r"[\w.:\[\]-]+", host) or parts.path not in ("", "/") or parts.query:
        raise mistake
    return f"{parts.scheme}://{host.rpartition(':')[0] if default_port else host}"


def network(flag: str, text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        message = f"{flag} needs an address or a network such as 10.0.0.0/8, not {text!r}."
        raise StartupError(message) from None
