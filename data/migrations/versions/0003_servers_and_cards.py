"""Format 3: servers have settings, a day has a card in each channel, and trouble has a start."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_POST = "guild_id, key, day, channel_id, message_id, stale_at"


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("threads", sa.Boolean(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("gave_up", sa.Text(), nullable=False),
    )
    op.add_column("schedules", sa.Column("trouble_since", sa.BigInteger()))

    # SQLite can't change a primary key.
    op.execute(f"CREATE TABLE old_posts AS SELECT {_POST} FROM posts")
    op.drop_table("posts")
    op.create_table(
        "posts",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("stale_at", sa.BigInteger()),
    )
    op.execute(f"INSERT INTO posts ({_POST}) SELECT {_POST} FROM old_posts")
    op.drop_table("old_posts")
    is_stale = sa.text("stale_at IS NOT NULL")
    op.create_index(
        "posts_stale", "posts", ["stale_at"], sqlite_where=is_stale, postgresql_where=is_stale
    )
