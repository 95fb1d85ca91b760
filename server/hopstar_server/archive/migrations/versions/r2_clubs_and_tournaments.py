"""Clubs, tournaments, and what keeps a public server safe."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("games", Column("club", Text))
    op.create_index("games_by_club", "games", ["club", "status", "updated_at"])
    op.create_table(
        "clubs",
        Column("club", Text, primary_key=True),
        Column("title", Text, nullable=False),
        Column("chat", Text, nullable=False),
        Column("strangers", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("joining", Text, nullable=False, server_default="closed"),
        Column("key", Text),
        Column("version", BigInteger, nullable=False, server_default="0"),
        Index("clubs_by_key", "key", unique=True),
    )
    op.create_table(
        "club_members",
        Column("club", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("card", Text),
        Column("joined_at", BigInteger, nullable=False),
        Index("club_members_by_card", "card", unique=True),
        Index("club_members_by_player", "player"),
    )
    op.create_table(
        "club_leavers",
        Column("player", Text, primary_key=True),
        Column("club", Text, nullable=False),
        Column("name", Text, nullable=False),
        Index("club_leavers_by_club", "club"),
    )
    op.create_table(
        "blocks",
        Column("player", Text, primary_key=True),
        Column("other", Text, primary_key=True),
        Column("name", Text),
        Column("blocked_at", BigInteger, nullable=False),
        Index("blocks_by_other", "other"),
    )
    op.create_table(
        "reports",
        Column("report", Text, primary_key=True),
        Column("number", Integer, nullable=False),
        Column("made_at", BigInteger, nullable=False),
        Column("dealt_at", BigInteger),
        Column("reporter", Text),
        Column("subject", Text),
        Column("room", Text),
        Column("account", Text, nullable=False),
        Index("reports_by_number", "number"),
        Index("reports_by_subject", "subject"),
    )
    op.create_table(
        "feedback",
        Column("player", Text, primary_key=True),
        Column("asking", Text),
        Column("rating", Text),
        Column("language", Text),
        Column("version", Text),
        Column("given_at", BigInteger),
        Index("feedback_by_time", "given_at"),
    )
    op.create_table(
        "bans",
        Column("player", Text, primary_key=True),
        Column("until", BigInteger),
        Column("network", Boolean, nullable=False),
        Column("reason", Text),
        Column("banned_at", BigInteger),
    )
    op.create_table(
        "ban_networks",
        Column("player", Text, primary_key=True),
        Column("network", Text, primary_key=True),
        Column("until", BigInteger, nullable=False),
    )
    op.create_table(
        "invitations",
        Column("code", Text, primary_key=True),
        Column("label", Text, nullable=False),
        Column("places", Integer, nullable=False),
        Column("used", Integer, nullable=False),
        Column("made_at", BigInteger, nullable=False),
    )
    op.create_table(
        "invited",
        Column("player", Text, primary_key=True),
        Column("code", Text),
    )
    op.create_table(
        "audit",
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("done_at", BigInteger, nullable=False),
        Column("via", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("subject", Text),
        Column("note", Text),
        Column("facts", Text, nullable=False),
    )
    op.create_table(
        "tournaments",
        Column("tournament", Text, primary_key=True),
        Column("title", Text),
        Column("club", Text),
        Column("organiser", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("system", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("round", Integer, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("terms", Text, nullable=False),
        Column("secret", Text, nullable=False),
        Column("capacity", Integer, nullable=False),
        Column("rounds", Integer),
        Column("paired", Integer, nullable=False),
        Column("bell", Integer, nullable=False),
        Column("closing", Boolean, nullable=False),
        Column("waiting_for", Text),
        Column("paused_at", BigInteger),
        Column("ends_at", BigInteger),
        Column("active_at", BigInteger, nullable=False),
        Column("announcement", Text),
        Column("announcer", Text),
        Column("announced_at", BigInteger),
        Column("orders", Integer, nullable=False),
        Column("visit_at", BigInteger, nullable=False),
        Column("due_at", BigInteger),
        Column("version", BigInteger, nullable=False),
        Index("tournaments_by_club", "club", "created_at"),
        Index("tournaments_by_due_time", "due_at"),
        Index("tournaments_by_organiser", "organiser"),
    )
    op.create_table(
        "entrants",
        Column("tournament", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", Text, nullable=False),
        Column("name", Text),
        Column("status", Text, nullable=False),
        Column("room", Text),
        Column("starter", Boolean, nullable=False),
        Column("forfeits", Integer, nullable=False),
        Column("free_at", BigInteger, nullable=False),
        Index("entrants_by_player", "player"),
    )
    op.create_table(
        "pairings",
        Column("tournament", Text, primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("room", Text),
        Column("seats", Text, nullable=False),
        Column("places", Text),
        Column("forfeits", Text, nullable=False),
        Column("corrected", Boolean, nullable=False),
        Column("ended_at", BigInteger),
        Index("pairings_by_room", "room"),
    )
    op.create_table(
        "tournament_requests",
        Column("tournament", Text, primary_key=True),
        Column("key", LargeBinary, primary_key=True),
    )
    op.create_table(
        "rights",
        Column("subject", Text, primary_key=True),
        Column("version", BigInteger, nullable=False),
        Column("published", Boolean, nullable=False),
        Index("rights_to_publish", "published", "subject"),
    )
