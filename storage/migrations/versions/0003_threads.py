"""Follow-up questions: the run that each follows, and the thread it belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("runs", sa.Column("parent_id", sa.String(64)))
    op.add_column("runs", sa.Column("thread_id", sa.String(64), index=True))
