"""Format 15: tournaments."""

import sqlalchemy as sa
from alembic import op

from data.columns import index_where_set, key, required

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        key("id"),
        *required(sa.Text, "status", "caller_name", "details"),
        *required(sa.Integer, "revision"),
        *required(sa.BigInteger, "guild_id", "channel_id", "caller_id", "created_at"),
        sa.Column("wake_at", sa.BigInteger()),
        sa.Column("slot", sa.Integer()),
        sa.Index("tournaments_of_server", "guild_id", "slot", unique=True),
        sa.Index("tournaments_of_caller", "caller_id"),
        index_where_set("tournaments_to_wake", "wake_at"),
    )
    op.create_table(
        "entrants",
        key("tournament_id"),
        key("number", sa.Integer),
        *required(sa.BigInteger, "player_id"),
        *required(sa.Text, "name", "presence"),
        *required(sa.Boolean, "is_late"),
        sa.Index("entrants_of_player", "player_id"),
    )
