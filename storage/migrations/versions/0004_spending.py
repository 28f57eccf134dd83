"""What each day and each experiment has spent."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "spending",
        sa.Column("account", sa.String(80), primary_key=True),
        sa.Column("usd", sa.Double, nullable=False),
    )
