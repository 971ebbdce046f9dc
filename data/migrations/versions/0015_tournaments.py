"""Format 15: tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("caller_name", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("caller_id", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("wake_at", sa.BigInteger()),
        sa.Column("slot", sa.Integer()),
    )
    op.create_index("tournaments_of_server", "tournaments", ["guild_id", "slot"], unique=True)
    op.create_index("tournaments_of_caller", "tournaments", ["caller_id"])
    is_set = sa.text("wake_at IS NOT NULL")
    op.create_index(
        "tournaments_to_wake",
        "tournaments",
        ["wake_at"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("presence", sa.Text(), nullable=False),
        sa.Column("is_late", sa.Boolean(), nullable=False),
    )
    op.create_index("entrants_of_player", "entrants", ["player_id"])
