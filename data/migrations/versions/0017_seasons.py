"""Format 17: standings by month, titles, and a server's roles."""

from datetime import UTC, date, datetime, timedelta

import sqlalchemy as sa
from alembic import op

from data.columns import key, required

revision = "17"
down_revision = "16"


def upgrade() -> None:
    op.create_table(
        "titles",
        key("guild_id"),
        key("kind", sa.Text),
        key("id"),
        key("player_id"),
        *required(sa.BigInteger, "at"),
        *required(sa.Integer, "wins"),
        sa.Index("titles_of_player", "player_id"),
    )
    op.create_table("role_holders", key("guild_id"), key("player_id"), key("role_id"))
    months = op.create_table(
        "months", key("guild_id"), key("month", sa.Date), *required(sa.BigInteger, "due_at")
    )
    op.create_index("months_due", "months", ["due_at"])
    for name in ("champion_role", "ping_role", "pinged_at"):
        column = sa.Column(name, sa.BigInteger(), nullable=False, server_default="0")
        op.add_column("servers", column)
    op.add_column("servers", sa.Column("crown_due_at", sa.BigInteger()))
    is_due = sa.text("crown_due_at IS NOT NULL")
    op.create_index(
        "crowns_due", "servers", ["crown_due_at"], sqlite_where=is_due, postgresql_where=is_due
    )

    # Past months are added up from their days, and get their champions once the bot runs.
    op.execute(
        "INSERT INTO standings"
        " (player_id, key, period, guild_id, unaided, won, hints, undos, moves)"
        " SELECT player_id, key, 'month ' || substr(period, 5, 7), guild_id,"
        " sum(unaided), sum(won), sum(hints), sum(undos), sum(moves) FROM standings"
        " WHERE substr(period, 1, 4) = 'day ' AND won > 0 GROUP BY 1, 2, 3, 4"
    )
    played = "SELECT DISTINCT guild_id, period FROM standings WHERE substr(period, 1, 6) = 'month '"
    rows = []
    for guild_id, period in op.get_bind().execute(sa.text(played)):
        month = date.fromisoformat(period.removeprefix("month ") + "-01")
        after = month + timedelta(days=31)
        ends_at = int(datetime(after.year, after.month, 1, tzinfo=UTC).timestamp())
        rows.append({"guild_id": guild_id, "month": month, "due_at": ends_at})
    op.bulk_insert(months, rows)
