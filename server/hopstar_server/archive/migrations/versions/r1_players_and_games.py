"""Players, their devices and their games."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "games",
        Column("room", Text, primary_key=True),
        Column("opened_at", BigInteger, nullable=False),
        Column("status", Text, nullable=False),
        Column("updated_at", BigInteger, nullable=False),
        Column("seq", Integer, nullable=False),
        Column("head", LargeBinary, nullable=False),
        Column("read_at", BigInteger, nullable=False),
        Column("summary", Text, nullable=False),
        Index("games_by_time", "updated_at"),
    )
    op.create_table(
        "logs",
        Column("room", Text, primary_key=True),
        Column("log", LargeBinary, nullable=False),
    )
    op.create_table(
        "members",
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
    op.create_table(
        "devices",
        Column("device", Text, primary_key=True),
        Column("player", Text, nullable=False),
        Column("label", Text),
        Column("added_at", BigInteger),
        Column("version", BigInteger, nullable=False),
        Column("published", Boolean, nullable=False),
        Index("devices_by_player", "player"),
        Index("devices_to_publish", "published", "device"),
    )
    op.create_table(
        "merges",
        Column("former", Text, primary_key=True),
        Column("player", Text, nullable=False),
        Column("merged_at", BigInteger, nullable=False),
        Index("merges_by_player", "player"),
    )
    op.create_table(
        "codes",
        Column("digest", LargeBinary, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("player", Text, nullable=False),
        Column("made_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger),
        Column("used_by", Text),
        Index("codes_by_player", "player"),
        Index("codes_by_expiry", "expires_at"),
    )
    op.create_table(
        "passkeys",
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
    op.create_table(
        "subscriptions",
        Column("device", Text, primary_key=True),
        Column("endpoint", Text, nullable=False),
        Column("p256dh", Text, nullable=False),
        Column("auth", Text, nullable=False),
        Column("language", Text, nullable=False),
        Column("site", Text),
    )
    op.create_table(
        "outbox",
        Column("room", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("seq", Integer, nullable=False),
        Column("send_at", BigInteger, nullable=False),
        Column("attempts", Integer, nullable=False),
        Index("outbox_by_time", "send_at"),
    )
    op.create_table(
        "erasures",
        Column("subject", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("erased_at", BigInteger, nullable=False),
        Column("pending", Integer, nullable=False),
        Index("erasures_pending", "pending"),
    )
