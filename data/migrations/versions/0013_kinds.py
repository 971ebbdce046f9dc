"""Format 13: what a game has because of its kind is stored apart from what every game has."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"

_BATCH = 1000  # games
_OWN_FIELDS = {
    "solo": ("number", "proven"),
    "daily": ("day", "grade", "ranked", "placed_in", "score", "shared_in"),
    "match": ("terms", "timer", "turn_actions", "first_leg", "rematch_id"),
}


def upgrade() -> None:
    op.drop_index("matches_of_server")
    op.alter_column("games", "mode", new_column_name="kind")
    live = sa.text("status IN ('invited', 'running') AND kind = 'match'")
    op.create_index(
        "matches_of_server", "games", ["guild_id"], sqlite_where=live, postgresql_where=live
    )
    op.add_column("games", sa.Column("part", sa.Text(), nullable=False, server_default="{}"))
    connection, last = op.get_bind(), -1
    page = sa.text(
        f"SELECT id, kind, position, details FROM games WHERE id > :last ORDER BY id LIMIT {_BATCH}"
    )
    save = sa.text("UPDATE games SET kind = :kind, details = :details, part = :part WHERE id = :id")
    while rows := connection.execute(page, {"last": last}).all():
        connection.execute(save, [_split(*row) for row in rows])
        last = rows[-1].id


def _split(game_id: int, mode: str, position: str, text: str) -> dict[str, Any]:
    details = json.loads(text)
    kind = "match" if mode == "turns" else "daily" if details.get("day") else mode
    parts = {
        key: {name: details.pop(name) for name in names if name in details}
        for key, names in _OWN_FIELDS.items()
    }
    part, offer = parts.get(kind, {}), details.pop("count_offer", None)
    details["counting"] = [] if offer is None else [offer]
    if part.get("timer"):
        part["timer"]["pace"] = part["terms"]["pace"]
    if heat := details.pop("heat", None):
        details |= {"counting": heat.pop("counting"), "source": ["race", heat["race_id"]]}
        part = {"race_clock": heat.pop("clock"), **heat}
    if mode == "solo" and details.get("outcome") and details["line"]["hints"]:
        details["outcome"]["assisted"] = bool(position.split(" ")[-2])  # if it was won
    return {"id": game_id, "kind": kind, "details": _packed(details), "part": _packed(part)}


def _packed(fields: dict[str, Any]) -> str:
    return json.dumps(fields, separators=(",", ":"))
