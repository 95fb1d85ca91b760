"""Players' passkeys, and the challenges that are out for them. The node verifies signatures."""

import base64
import hashlib

from sqlalchemy import Connection, delete, insert, select, update

from hopstar_protocol.errors import Refusal
from hopstar_server.archive import codes, players, tables
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.rows import Asker, StoredPasskey, bad_passkey
from hopstar_server.archive.tables import passkeys

_PASSKEYS = 20
_STORED = [passkeys.c[name] for name in StoredPasskey._fields]


@writes
def begin(db: Connection, asker: Asker, challenge: str, now: int, expires_at: int) -> list[str]:
    """Keep a challenge for this device. Gives the ids of its player's credentials."""
    codes.add(db, challenge, "challenge", asker.device, now, expires_at)
    return _credentials(db, players.player_of(db, asker))


@writes
def add(
    db: Connection, asker: Asker, label: str | None, challenge: str, key: StoredPasskey, now: int
) -> None:
    player = players.register(db, asker, label)
    known = _credentials(db, player)
    if key.credential_id in known:
        return
    if len(known) >= _PASSKEYS:
        message = f"A player may have {_PASSKEYS} passkeys. Remove one first."
        raise Refusal("not_allowed", message, "too_many_passkeys")
    if find.run(db, key.credential_id):
        raise bad_passkey("it is another player's")
    _spend(db, asker, challenge, now)
    own = {"passkey": _public_id(key.credential_id), "player": player, "label": label}
    db.execute(insert(passkeys).values(added_at=now, **own, **key._asdict()))


@reads
def find(db: Connection, credential_id: str) -> StoredPasskey | None:
    row = db.execute(
        select(*_STORED).where(passkeys.c.passkey == _public_id(credential_id))
    ).first()
    return StoredPasskey(*row) if row else None


@writes
def use(
    db: Connection,
    asker: Asker,
    challenge: str,
    key: StoredPasskey,
    code: str,
    now: int,
    until: int,
) -> None:
    """Record a sign-in, and make `code` a link code of the passkey's player."""
    _spend(db, asker, challenge, now)
    this_key = passkeys.c.passkey == _public_id(key.credential_id)
    player = db.scalar(select(passkeys.c.player).where(this_key))
    if player is None:
        raise bad_passkey("it has been removed")
    db.execute(update(passkeys).where(this_key).values(sign_count=key.sign_count))
    codes.add(db, code, "link", player, now, until)


@writes
def remove(db: Connection, asker: Asker, passkey: str) -> None:
    own = passkeys.c.player == players.player_of(db, asker)
    db.execute(delete(passkeys).where(passkeys.c.passkey == passkey, own))


def _spend(db: Connection, asker: Asker, challenge: str, now: int) -> None:
    found = codes.find(db, challenge, now)
    if found is None or (found.kind, found.player) != ("challenge", asker.device):
        raise bad_passkey("its challenge has been used or has expired")
    db.execute(delete(tables.codes).where(tables.codes.c.digest == found.digest))


def _credentials(db: Connection, player: str) -> list[str]:
    return list(db.scalars(select(passkeys.c.credential_id).where(passkeys.c.player == player)))


def _public_id(credential_id: str) -> str:
    """A credential's own id may be a kilobyte long."""
    return base64.urlsafe_b64encode(hashlib.sha256(credential_id.encode()).digest()[:15]).decode()
