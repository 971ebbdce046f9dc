"""Format 11: who is at the table, a sign-in's channel, and counts of changes to poll."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("sign_ins", sa.Column("channel_id", sa.BigInteger()))
    op.add_column("sign_ins", sa.Column("activity", sa.Text()))
    op.create_table(
        "presence",
        *(
            sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False)
            for name in ("guild_id", "player_id", "process")
        ),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("activity", sa.Text()),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "topic_counts",
        sa.Column("slot", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("changes", sa.BigInteger(), nullable=False),
    )
    listed = sa.text("status IN ('invited', 'running') AND mode = 'turns'")
    op.create_index(
        "matches_of_server", "games", ["guild_id"], sqlite_where=listed, postgresql_where=listed
    )
