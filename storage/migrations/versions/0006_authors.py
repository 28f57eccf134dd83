"""Who started each run, on a team's server."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("runs", sa.Column("author", sa.Text, nullable=False, server_default=""))
