"""Format 14: links for friends, and the guests who came by them."""

import sqlalchemy as sa
from alembic import op

revision = "14"
down_revision = "13"


def upgrade() -> None:
    op.create_table(
        "invitations",
        sa.Column("digest", sa.Text(), primary_key=True),
        *(
            sa.Column(one, sa.BigInteger(), nullable=False)
            for one in ("id", "player_id", "made_at")
        ),
        *(sa.Column(one, sa.Text(), nullable=False) for one in ("name", "state")),
    )
    op.create_index("invitations_of_player", "invitations", ["player_id"])
    op.create_table(
        "guests",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("wake_at", sa.BigInteger(), nullable=False),
    )
