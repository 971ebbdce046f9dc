"""Format 2: a game's players and its message get tables of their own, and no English is stored."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_BATCH = 1000  # games

_PURPOSES = {
    "the columns are ready for the next row": "ready_for_row",
    "brings new cards": "new_cards",
    "looks for a card to play": "looks_for_a_card",
    "a card you need comes in the next pass through the stock": "next_pass",
    "a card you need is further on in the stock": "further_on",
    r"turns over a card in column (?P<column>\d)": "turns_a_card",
    "the columns can spare it": "can_be_spared",
    "gets a card home": "gets_home",
    "empties the reserve": "empties_reserve",
    r"brings (?P<card>\S+) into play": "into_play",
    r"takes (?P<card>\S+) back to build on": "takes_back",
    "shifts the empty column": "shifts_gap",
    r"empties column (?P<column>\d)": "empties_column",
    r"frees (?P<card>\S+) to go home": "frees_for_home",
    "arranges the columns for the rows to come": "arranges",
    r"uncovers (?P<card>\S+)": "uncovers",
    r"makes a place for (?P<card>\S+)": "makes_a_place",
    "the game is won": "is_won",
    "no way of playing on wins from here": "is_lost",
    "no move that I can see gets any further": "no_way_seen",
}
_TROUBLES = {
    "the channel no longer exists": "10003",
    "I can't see the channel": "50001",
    "I lack a permission there (View Channel, Send Messages or Attach Files)": "50013",
    "the thread is archived": "50083",
    "the thread is locked": "160005",
}


def upgrade() -> None:
    seats = op.create_table(
        "seats",
        sa.Column("game_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("acted", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer()),
    )
    displays = op.create_table(
        "displays",
        sa.Column("game_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("audience", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("wanted", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("reminder_id", sa.BigInteger()),
    )
    _split_games(seats, displays)
    op.execute(
        "UPDATE seats SET acted = (SELECT coalesce(max(version), 0) FROM events "
        "WHERE events.game_id = seats.game_id AND events.seat = seats.seat "
        "AND events.kind IN ('play', 'undo', 'redo', 'rewind', 'restart', 'hint'))"
    )
    op.create_index("seats_of_player", "seats", ["player_id", "status"])
    _index_where_set("displays_due", "displays", "due_at")

    for index in ("games_of_player0", "games_of_player1", "games_to_wake", "events_by_interaction"):
        op.drop_index(index)
    with op.batch_alter_table("games") as games:
        games.alter_column("kind", new_column_name="mode")
        for column in ("channel_id", "message_id", "player0", "name0", "player1", "name1"):
            games.drop_column(column)
    _index_where_set("games_to_wake", "games", "wake_at")
    with op.batch_alter_table("events") as events:
        events.alter_column("interaction_id", new_column_name="command_id", type_=sa.Text())
    _index_where_set("events_by_command", "events", "command_id", unique=True)
    _code_troubles()


def _index_where_set(name: str, table: str, column: str, *, unique: bool = False) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(
        name, table, [column], unique=unique, sqlite_where=where, postgresql_where=where
    )


def _split_games(seats: sa.Table, displays: sa.Table) -> None:
    connection, last = op.get_bind(), -1
    games = sa.Table("games", sa.MetaData(), autoload_with=connection)
    page = sa.select(games).order_by(games.c.id).limit(_BATCH)
    while rows := connection.execute(page.where(games.c.id > last)).all():
        seat_rows, display_rows, changes = [], [], []
        for game in rows:
            details = json.loads(game.details)
            seat_rows += _seats_of(game, details)
            display_rows.append(_display_of(game, details.pop("outbox"), details["private"]))
            if hint := details["hint"]:
                hint["reason"] = _coded(hint["reason"])
            mode = "turns" if game.kind == "match" else "solo"
            packed = json.dumps(details, separators=(",", ":"))
            changes.append({"game": game.id, "kind": mode, "details": packed})
        connection.execute(seats.insert(), seat_rows)
        connection.execute(displays.insert(), display_rows)
        connection.execute(games.update().where(games.c.id == sa.bindparam("game")), changes)
        last = rows[-1].id


def _seats_of(game: Any, details: dict[str, Any]) -> list[dict[str, Any]]:
    rows, outcome = [], details["outcome"]
    for seat, (player, name) in enumerate([(game.player0, game.name0), (game.player1, game.name1)]):
        if player is None:
            continue
        status = {"invited": "waiting", "running": "playing"}.get(game.status, "left")
        place = None
        if outcome:
            end, winner = outcome["end"], outcome["winner"]
            status = "resigned" if end == "resignation" and winner != seat else "finished"
            if game.kind == "match" and (end, winner) != ("timeout", None):
                place = 1 if winner in (None, seat) else 2
        who = {"player_id": player, "name": name if player > 0 else ""}
        rows.append(
            {"game_id": game.id, "seat": seat, **who, "status": status, "acted": 0, "place": place}
        )
    return rows


def _display_of(game: Any, outbox: dict[str, Any], private: bool) -> dict[str, Any]:
    return {
        "game_id": game.id,
        "audience": 0 if private else -1,
        "guild_id": game.guild_id,
        "channel_id": game.channel_id,
        "message_id": game.message_id,
        "shown": game.revision - outbox["redraw"],
        "wanted": game.revision,
        # A game woke for its redraws and reminders too. To be due too early does no harm.
        "due_at": game.wake_at,
        "failures": outbox["failures"],
        "reminder_id": outbox["reminder_id"],
    }


def _coded(reason: str) -> dict[str, Any]:
    for pattern, code in _PURPOSES.items():
        if found := re.fullmatch(pattern, reason):
            values: dict[str, Any] = found.groupdict()
            if "card" in values:
                suits = str.maketrans("♠♥♦♣", "SHDC")
                values["card"] = values["card"].replace("10", "T").translate(suits)
            if "column" in values:
                values["column"] = int(values["column"])
            return {"code": code, "values": values}
    return {"code": "looks_for_a_card", "values": {}}


def _code_troubles() -> None:
    connection = op.get_bind()
    troubles = sa.text("SELECT DISTINCT trouble FROM schedules WHERE trouble <> ''")
    for words in connection.scalars(troubles).all():
        code = _TROUBLES.get(words) or re.sub(r"\D", "", words) or "0"
        change = sa.text("UPDATE schedules SET trouble = :code WHERE trouble = :words")
        connection.execute(change, {"code": code, "words": words})
