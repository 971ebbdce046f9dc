"""Format 4: known deals, wins without hints, who has left a server, and the game last played."""

import json
from collections import Counter
from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

_BATCH = 1000  # games
_DEFAULTS = {"moving": "moves", "autoplay": True, "end_turn": "relaxed", "pings": True}


def upgrade() -> None:
    op.create_table(
        "known_deals",
        sa.Column("player_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("deal", sa.Text(), primary_key=True),
    )
    op.add_column("seats", sa.Column("touched_at", sa.Double(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE seats SET touched_at = (SELECT updated_at FROM games WHERE id = game_id) "
        "WHERE status = 'playing'"
    )
    op.add_column(
        "members", sa.Column("present", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column(
        "standings", sa.Column("unaided", sa.Integer(), nullable=False, server_default="0")
    )
    _count_unaided_wins()
    op.drop_index("standings_in_order")
    best_first = (sa.text("unaided DESC"), sa.text("won DESC"), "hints", "undos", "moves")
    op.create_index(
        "standings_in_order", "standings", ["guild_id", "key", "period", *best_first, "player_id"]
    )
    _go_through_finished_games()
    _end_idle_turns_by_default()


def _count_unaided_wins() -> None:
    """A game's row for one day is one attempt, and every other row is a sum of those."""
    connection = op.get_bind()
    wins: Counter[tuple[int, int, str, str]] = Counter()
    for player, guild, key, period in connection.execute(
        sa.text(
            "SELECT player_id, guild_id, key, period FROM standings "
            "WHERE key <> '' AND period LIKE 'day %' AND won > 0 AND hints = 0"
        )
    ):
        day = date.fromisoformat(period.removeprefix("day "))
        periods = (period, f"week {day - timedelta(day.weekday())}", "all")
        wins.update((player, guild, game, one) for game in (key, "") for one in periods)
    change = sa.text(
        "UPDATE standings SET unaided = :count "
        "WHERE player_id = :player AND guild_id = :guild AND key = :key AND period = :period"
    )
    names = ("player", "guild", "key", "period", "count")
    if rows := [dict(zip(names, (*row, count), strict=True)) for row, count in wins.items()]:
        connection.execute(change, rows)


def _go_through_finished_games() -> None:
    """Their deals are known now. And a first leg's cards were left out of the best count."""
    connection, last = op.get_bind(), -1
    page = sa.text(
        "SELECT id, mode, deal, details, seat, player_id, "
        "(SELECT min(player_id) FROM seats AS other WHERE other.game_id = id) AS lowest "
        "FROM games JOIN seats ON game_id = id WHERE id IN "
        f"(SELECT id FROM games WHERE status = 'over' AND id > :last ORDER BY id LIMIT {_BATCH})"
    )
    learn = sa.text("INSERT INTO known_deals VALUES (:player, :key, :deal) ON CONFLICT DO NOTHING")
    mend = sa.text(
        "UPDATE tallies SET best_home = :home "
        "WHERE player_id = :player AND key = :key AND best_home < :home AND played > 0"
    )
    while rows := connection.execute(page, {"last": last}).all():
        known = []
        for row in rows:
            details = json.loads(row.details)
            if row.mode == "solo":
                key, deal = row.deal.partition(" ")[0], details["day"] or details["number"]
                known.append({"player": row.player_id, "key": key, "deal": deal})
            elif leg := details["first_leg"]:
                key, home = "computer" if row.lowest == -1 else "match", leg["counts"][row.seat]
                connection.execute(mend, {"player": row.player_id, "key": key, "home": home})
        if known:
            connection.execute(learn, known)
        last = max(row.id for row in rows)


def _end_idle_turns_by_default() -> None:
    """Changing any setting stored the old default too. It was a choice only if nothing else was."""
    connection = op.get_bind()
    change = sa.text("UPDATE players SET preferences = :text WHERE player_id = :player")
    for player, text in connection.execute(sa.text("SELECT * FROM players")).all():
        stored = json.loads(text)
        chose_another = any(value != _DEFAULTS.get(name, False) for name, value in stored.items())
        if stored["end_turn"] == "relaxed" and chose_another:
            text = json.dumps(stored | {"end_turn": "always"}, separators=(",", ":"))
            connection.execute(change, {"player": player, "text": text})
