"""Runs, their journals, and documents."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False, index=True),
        sa.Column("state", sa.String(16), nullable=False, index=True),
        sa.Column("usage", sa.JSON, nullable=False),
        sa.Column("background", sa.Boolean, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("cancel_requested", sa.Boolean, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("status", sa.String(32)),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("max_plan_revisions", sa.Integer, nullable=False),
        sa.Column("quality_score", sa.Float),
        sa.Column("scores", sa.JSON, nullable=False),
        sa.Column("plan_revisions", sa.Integer, nullable=False),
    )
    op.create_table(
        "run_records",
        _part_of("runs", "run_id"),
        sa.Column("format_version", sa.Integer, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "journal_entries",
        _part_of("runs", "run_id"),
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "documents",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("indexed_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "passages",
        _part_of("documents", "document_id"),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("hit", sa.Text, nullable=False),
        sa.Column("title_terms", sa.Text, nullable=False),
        sa.Column("text_terms", sa.Text, nullable=False),
    )


def _part_of(table: str, column: str) -> sa.Column[str]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(column, sa.String(64), owner, primary_key=True)
