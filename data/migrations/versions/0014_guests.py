"""Format 14: links for friends, and the guests who came by them."""

import sqlalchemy as sa
from alembic import op

from data.columns import key, required

revision = "14"
down_revision = "13"


def upgrade() -> None:
    op.create_table(
        "invitations",
        key("digest", sa.Text),
        *required(sa.BigInteger, "id", "player_id", "made_at"),
        *required(sa.Text, "name", "state"),
        sa.Index("invitations_of_player", "player_id"),
    )
    op.create_table("guests", key("id"), *required(sa.BigInteger, "wake_at"))
