"""The tables of blocks, reports and feedback, and of what the operator has done."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from hopstar_server.archive.tables.base import metadata

blocks = Table(
    "blocks",
    metadata,
    Column("player", Text, primary_key=True),
    Column("other", Text, primary_key=True),
    Column("name", Text),
    Column("blocked_at", BigInteger, nullable=False),
    Index("blocks_by_other", "other"),
)

reports = Table(
    "reports",
    metadata,
    Column("report", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("dealt_at", BigInteger),
    Column("reporter", Text),
    Column("subject", Text),
    Column("room", Text),
    # An `operator_rows.Account`, as JSON.
    Column("account", Text, nullable=False),
    Index("reports_by_number", "number"),
    Index("reports_by_subject", "subject"),
)

# A player has a row once they have been asked. `asking` is the key of the request that did so.
feedback = Table(
    "feedback",
    metadata,
    Column("player", Text, primary_key=True),
    Column("asking", Text),
    Column("rating", Text),
    Column("language", Text),
    Column("version", Text),
    Column("given_at", BigInteger),
    Index("feedback_by_time", "given_at"),
)

bans = Table(
    "bans",
    metadata,
    Column("player", Text, primary_key=True),
    Column("until", BigInteger),
    Column("network", Boolean, nullable=False),
    Column("reason", Text),
    Column("banned_at", BigInteger),
)

# Where each player under a ban of their network has connected from, by `rights.network_id`.
ban_networks = Table(
    "ban_networks",
    metadata,
    Column("player", Text, primary_key=True),
    Column("network", Text, primary_key=True),
    Column("until", BigInteger, nullable=False),
)

# A code is kept as it is, so that its link can be shown again.
invitations = Table(
    "invitations",
    metadata,
    Column("code", Text, primary_key=True),
    Column("label", Text, nullable=False),
    Column("places", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("made_at", BigInteger, nullable=False),
)

# Those who have used one of the operator's invitations.
invited = Table(
    "invited",
    metadata,
    Column("player", Text, primary_key=True),
    Column("code", Text),
)

audit = Table(
    "audit",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("done_at", BigInteger, nullable=False),
    Column("via", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text),
    # What the operator typed, which may name somebody, and the other facts as JSON.
    Column("note", Text),
    Column("facts", Text, nullable=False),
)
