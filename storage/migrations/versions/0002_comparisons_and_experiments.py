"""Shared first rounds, experiments, votes, and the text that History searches."""

import json

import sqlalchemy as sa
from alembic import op

from core.evidence.text import fold

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("first_round_of", "experiment_id"):
        op.add_column("runs", sa.Column(name, sa.String(64), index=True))
    op.create_table(
        "experiments",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", sa.String(16), nullable=False, index=True),
        sa.Column("stop_reason", sa.String(32)),
        sa.Column("background", sa.Boolean, nullable=False),
        sa.Column("record", sa.JSON, nullable=False),
        sa.Column("questions", sa.JSON, nullable=False),
    )
    op.create_table(
        "trials",
        sa.Column("experiment_id", sa.String(64), _goes_with("experiments"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column(
            "run_id", sa.String(64), sa.ForeignKey("runs.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("deleted_usage", sa.JSON),
    )
    op.create_table(
        "votes",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("left_id", sa.String(64), _goes_with("runs"), nullable=False, index=True),
        sa.Column("right_id", sa.String(64), _goes_with("runs"), nullable=False, index=True),
        sa.Column("preferred_run_id", sa.String(64)),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
    )
    texts = op.create_table(
        "run_texts",
        sa.Column("run_id", sa.String(64), _goes_with("runs"), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    for row in connection.exec_driver_sql("SELECT run_id, record FROM run_records"):
        run = json.loads(row.record)
        text = fold(f"{run['question']}\n{run['answer']}")
        connection.execute(texts.insert().values(run_id=row.run_id, text=text))


def _goes_with(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
