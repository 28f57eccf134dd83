"""Columns and indexes that keep a long history quick, and what was left out of each document."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("runs", sa.Column("cost_usd", sa.Double))
    op.add_column("runs", sa.Column("tokens", sa.Integer, nullable=False, server_default="0"))
    op.add_column("runs", sa.Column("seconds", sa.Double, nullable=False, server_default="0"))
    usage = sa.column("usage", sa.JSON)
    runs = sa.table("runs", usage, *map(sa.column, ("cost_usd", "tokens", "seconds")))
    op.execute(
        runs.update().values(
            cost_usd=usage["cost_usd"].as_float(),
            tokens=usage["input_tokens"].as_integer() + usage["output_tokens"].as_integer(),
            seconds=usage["seconds"].as_float(),
        )
    )
    op.create_index("ix_runs_model", "runs", ["model"])
    op.create_index("ix_runs_max_plan_revisions", "runs", ["max_plan_revisions"])
    op.add_column("documents", sa.Column("warning", sa.Text, nullable=False, server_default=""))
