"""The tables, in types that SQLite and PostgreSQL share. Each change needs a migration."""

from datetime import UTC, datetime

import sqlalchemy as sa


def in_utc(stored: datetime) -> datetime:
    """SQLite drops the time zone."""
    return stored.replace(tzinfo=stored.tzinfo or UTC)


metadata = sa.MetaData()

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, index=True),
    # These change without the record being rewritten, so they overrule it.
    sa.Column("state", sa.String(16), nullable=False, index=True),
    sa.Column("usage", sa.JSON, nullable=False),
    sa.Column("background", sa.Boolean, nullable=False),
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("cancel_requested", sa.Boolean, nullable=False),
    # Copied from `usage`, so that adding up never has to parse it.
    sa.Column("cost_usd", sa.Double),
    sa.Column("tokens", sa.Integer, nullable=False, server_default="0"),
    sa.Column("seconds", sa.Double, nullable=False, server_default="0"),
    # Copied from the record, so that a list never has to parse it.
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("status", sa.String(32)),
    sa.Column("model", sa.Text, nullable=False, index=True),
    sa.Column("max_plan_revisions", sa.Integer, nullable=False, index=True),
    sa.Column("quality_score", sa.Float),
    sa.Column("scores", sa.JSON, nullable=False),
    sa.Column("plan_revisions", sa.Integer, nullable=False),
    # Such a run is never executed itself: the other one's executor keeps it up to date.
    sa.Column("first_round_of", sa.String(64), index=True),
    sa.Column("experiment_id", sa.String(64), index=True),
    # No foreign keys: a thread holds together after any of its runs is deleted.
    sa.Column("parent_id", sa.String(64)),
    sa.Column("thread_id", sa.String(64), index=True),
    sa.Column("author", sa.Text, nullable=False, server_default=""),
)

# Apart from `runs`, because SQLite rewrites a whole row to change one column.
run_records = sa.Table(
    "run_records",
    metadata,
    sa.Column("run_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("format_version", sa.Integer, nullable=False),
    sa.Column("record", sa.Text, nullable=False),
)

# The words of the question and answer, folded, so that a search reads nothing else.
run_texts = sa.Table(
    "run_texts",
    metadata,
    sa.Column("run_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)

experiments = sa.Table(
    "experiments",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    # These three overrule the record.
    sa.Column("state", sa.String(16), nullable=False, index=True),
    sa.Column("stop_reason", sa.String(32)),
    sa.Column("background", sa.Boolean, nullable=False),
    sa.Column("record", sa.JSON, nullable=False),
    sa.Column("questions", sa.JSON, nullable=False),
)

trials = sa.Table(
    "trials",
    metadata,
    sa.Column(
        "experiment_id", sa.ForeignKey("experiments.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("run_id", sa.ForeignKey("runs.id", ondelete="SET NULL"), index=True),
    # What was spent stays spent when the run is deleted.
    sa.Column("deleted_usage", sa.JSON),
)

votes = sa.Table(
    "votes",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("left_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("right_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("preferred_run_id", sa.String(64)),
    sa.Column("comment", sa.Text, nullable=False),
    sa.Column("author", sa.Text, nullable=False),
)

# Dollars by day and by experiment, calls in flight included.
spending = sa.Table(
    "spending",
    metadata,
    sa.Column("account", sa.String(80), primary_key=True),
    sa.Column("usd", sa.Double, nullable=False),
)

journal_entries = sa.Table(
    "journal_entries",
    metadata,
    sa.Column("run_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

documents = sa.Table(
    "documents",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("path", sa.Text, nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("indexed_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("warning", sa.Text, nullable=False, server_default=""),
)

# Used with PostgreSQL only. Beside SQLite, uploads are plain files in the data folder.
uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("path", sa.Text, nullable=False),
    sa.Column("sha256", sa.String(64), nullable=False),
    sa.Column("size_bytes", sa.Integer, nullable=False),
    sa.Column("added_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

passages = sa.Table(
    "passages",
    metadata,
    sa.Column("document_id", sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("hit", sa.Text, nullable=False),
    sa.Column("title_terms", sa.Text, nullable=False),
    sa.Column("text_terms", sa.Text, nullable=False),
)
