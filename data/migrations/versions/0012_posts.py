"""Format 12: one table for the cards of races and dailies, and whatever else is posted."""

import sqlalchemy as sa
from alembic import op

from data.columns import index_where_set, key, required

revision = "12"
down_revision = "11"

_COPY = (
    "INSERT INTO posts "
    "(kind, owner, part, guild_id, visited, channel_id, message_id, due_at, about, owed, "
    "wanted, failures, begun) SELECT {}, 0, 0, '' FROM {}"
)
# A date as Python's ordinal.
_DAY = {
    "sqlite": "CAST(julianday(day) - julianday('0001-01-01') AS INTEGER) + 1",
    "postgresql": "day - DATE '0001-01-01' + 1",
}


def upgrade() -> None:
    op.execute("CREATE TABLE daily_cards AS SELECT * FROM posts")
    op.drop_table("posts")
    op.create_table(
        "posts",
        key("kind", sa.Text),
        key("owner"),
        key("part", sa.Text),
        *required(sa.BigInteger, "guild_id"),
        sa.Column("visited", sa.BigInteger()),
        *required(sa.BigInteger, "channel_id"),
        *(sa.Column(name, sa.BigInteger()) for name in ("message_id", "due_at")),
        *required(sa.Text, "about", "begun"),
        *required(sa.Boolean, "owed"),
        *required(sa.Integer, "wanted", "failures"),
        index_where_set("posts_due", "due_at"),
        sa.Index("posts_of_server", "guild_id", "kind", "owner"),
    )
    # Each game had a card of its own, which keeps up. One that was never sent is still scheduled.
    daily = (
        f"'daily', {_DAY[op.get_bind().dialect.name]}, CAST(channel_id AS TEXT) || ' ' || key, "
        "guild_id, NULL, channel_id, message_id, stale_at, key, false"
    )
    op.execute(_COPY.format(daily, "daily_cards WHERE message_id IS NOT NULL"))
    op.drop_table("daily_cards")
    race = (
        "'race', id, '', guild_id, visited, channel_id, message_id, card_due_at, '', "
        "live_in IS NOT NULL OR message_id IS NULL"
    )
    op.execute(_COPY.format(race, "contests WHERE channel_id IS NOT NULL"))
    op.drop_index("contests_to_show")
    op.drop_column("contests", "card_due_at")
    op.drop_column("contests", "message_id")
