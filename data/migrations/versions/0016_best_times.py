"""Format 16: a player's best time in each solo game."""

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"


def upgrade() -> None:
    op.add_column("tallies", sa.Column("best_seconds", sa.Integer()))
