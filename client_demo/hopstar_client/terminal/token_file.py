"""The player's token, kept between runs so that their seats are too."""

import os
import secrets
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from hopstar_protocol.requests import Token


def default_path() -> Path:
    return user_data_path("hopstar", appauthor=False) / "token"


def load_token(path: Path) -> str:
    """The token in the file, which is made if missing. A damaged one is a `ValueError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.seek(0)
        token = file.read(1024).decode("utf-8-sig").strip()
        if not token:
            token = secrets.token_urlsafe(24)
            file.write(f"{token}\n".encode())
    msgspec.convert(token, Token)
    return token
