"""The tables of players and their devices."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from hopstar_server.archive.tables.base import metadata

# A player who has only ever had one device, and no way back, has no row here.
devices = Table(
    "devices",
    metadata,
    Column("device", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("label", Text),
    Column("added_at", BigInteger),
    # The version of its alias in the live store, or 0 if it needs none, and whether that is there.
    Column("version", BigInteger, nullable=False),
    Column("published", Boolean, nullable=False),
    Index("devices_by_player", "player"),
    Index("devices_to_publish", "published", "device"),
)

# The ids that devices had before they were linked to a player. Old logs still have them.
merges = Table(
    "merges",
    metadata,
    Column("former", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("merged_at", BigInteger, nullable=False),
    Index("merges_by_player", "player"),
)

# Link codes, recovery codes and passkeys' challenges, by `kind`. Only their digests are kept.
codes = Table(
    "codes",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("used_by", Text),
    Index("codes_by_player", "player"),
    Index("codes_by_expiry", "expires_at"),
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("passkey", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("label", Text),
    Column("added_at", BigInteger, nullable=False),
    Column("credential_id", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("public_key", LargeBinary, nullable=False),
    Column("sign_count", BigInteger, nullable=False),
    Index("passkeys_by_player", "player"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", Text, primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("site", Text),
)

outbox = Table(
    "outbox",
    metadata,
    Column("room", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("send_at", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_time", "send_at"),
)

# The ids of erased players and the codes of erased rooms. They stay, so that a late or restored
# copy of a log is erased in its turn.
erasures = Table(
    "erasures",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("erased_at", BigInteger, nullable=False),
    # How often it has been asked for since it was last carried out.
    Column("pending", Integer, nullable=False),
    Index("erasures_pending", "pending"),
)

# Those whose rights the live store has, or has yet to get. `subject` is their key there.
rights = Table(
    "rights",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("published", Boolean, nullable=False),
    Index("rights_to_publish", "published", "subject"),
)
