"""Format 11: who is at the table, a sign-in's channel, and counts of changes to poll."""

import sqlalchemy as sa
from alembic import op

from data.columns import key, required

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("sign_ins", sa.Column("channel_id", sa.BigInteger()))
    op.add_column("sign_ins", sa.Column("activity", sa.Text()))
    op.create_table(
        "presence",
        *map(key, ("guild_id", "player_id", "process")),
        *required(sa.Text, "name"),
        sa.Column("activity", sa.Text()),
        *required(sa.Boolean, "listed"),
        *required(sa.BigInteger, "until"),
    )
    op.create_table("topic_counts", key("slot", sa.Integer), *required(sa.BigInteger, "changes"))
    listed = sa.text("status IN ('invited', 'running') AND mode = 'turns'")
    op.create_index(
        "matches_of_server", "games", ["guild_id"], sqlite_where=listed, postgresql_where=listed
    )
