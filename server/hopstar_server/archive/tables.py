"""The archive's tables as they are today. A change to them needs a migration, and a new sample."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("room", Text, primary_key=True),
    Column("opened_at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The end of the log that this row was made from, and when that was read.
    Column("seq", Integer, nullable=False),
    Column("head", LargeBinary, nullable=False),
    Column("read_at", BigInteger, nullable=False),
    # A `GameSummary`, as JSON.
    Column("summary", Text, nullable=False),
    Index("games_by_time", "updated_at"),
)

# The logs of games that have ended. `games` and `members` can be rebuilt from them.
logs = Table(
    "logs",
    metadata,
    Column("room", Text, primary_key=True),
    Column("log", LargeBinary, nullable=False),
)

# `rows.Member`. It repeats some of `games`, so that a page of a player's games is one index range.
members = Table(
    "members",
    metadata,
    Column("room", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("listed", Boolean, nullable=False),
    Column("name", Text),
    Column("place", Integer),
    Column("result", Text),
    Column("my_turn", Boolean, nullable=False),
    Column("invited", Boolean, nullable=False),
    Column("awaited", Boolean, nullable=False),
    Column("news_seq", Integer, nullable=False),
    Column("put_away_seq", Integer, nullable=False, server_default="0"),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Index("members_by_time", "player", "updated_at", "room"),
    Index("members_by_status", "player", "status", "updated_at", "room"),
)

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
