"""Format 10: assisted wins, the positions of today's attempts, and bests without hints."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"

_BATCH = 1000  # games


def upgrade() -> None:
    op.create_table(
        "visits",
        sa.Column("mark", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
    )
    op.create_index("visits_by_age", "visits", ["at"])
    op.add_column(
        "attempts", sa.Column("assisted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE attempts SET assisted = won WHERE hints > 0")
    op.drop_index("attempts_of_day")
    op.create_index(
        "attempts_of_day", "attempts", ["key", "day", "won", "assisted", "hints", "undos", "moves"]
    )
    _mend_bests()
    _learn_hinted_deals()


def _solo_games(status: str) -> Iterator[tuple[int, str, str, dict[str, Any]]]:
    """Each one's player, game, last position and details."""
    connection, last = op.get_bind(), -1
    page = sa.text(
        "SELECT id, player_id, position, details FROM games JOIN seats ON game_id = id "
        f"WHERE mode = 'solo' AND games.status = :status AND id > :last ORDER BY id LIMIT {_BATCH}"
    )
    while rows := connection.execute(page, {"status": status, "last": last}).all():
        for _, player, position, details in rows:
            yield player, position.partition(" ")[0], position, json.loads(details)
        last = rows[-1].id


def _mend_bests() -> None:
    """Before format 4 a game with hints could set one. Those players get their best without."""
    hinted: set[tuple[int, str]] = set()
    homes: dict[tuple[int, str], int] = {}
    moves: dict[tuple[int, str], int] = {}
    for player, key, position, details in _solo_games("over"):
        whose, line = (player, key), details["line"]
        if line["hints"]:
            hinted.add(whose)
        elif not details.get("practice"):
            *_, result, layout = position.split(" ")
            homes[whose] = max(homes.get(whose, 0), int(layout.split("/")[4]))
            if result:
                moves[whose] = min(moves.get(whose, line["card_moves"]), line["card_moves"])
    mend = sa.text(
        "UPDATE tallies SET best_home = :home, best_moves = :moves "
        "WHERE player_id = :player AND key = :key"
    )
    rows = [
        {"player": one[0], "key": one[1], "home": homes.get(one, 0), "moves": moves.get(one)}
        for one in hinted
    ]
    if rows:
        op.get_bind().execute(mend, rows)


def _learn_hinted_deals() -> None:
    """A hint makes its deal known. That of a finished game is known already."""
    learn = sa.text("INSERT INTO known_deals VALUES (:player, :key, :deal) ON CONFLICT DO NOTHING")
    rows = [
        {"player": player, "key": key, "deal": deal}
        for player, key, _, details in _solo_games("running")
        if details["line"]["hints"] and (deal := details["day"] or details["number"])
    ]
    if rows:
        op.get_bind().execute(learn, rows)
