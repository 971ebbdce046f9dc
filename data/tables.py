"""The tables as they are today. A change here needs a migration; a test compares the two.

Times are whole seconds since 1970, and ids are Discord's.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _index_where_set(name: str, column: str, *columns: str, unique: bool = False) -> Index:
    where = text(f"{column} IS NOT NULL")
    return Index(name, column, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


installation = Table("installation", metadata, _key("key", Text), *_required(Text, "value"))

heartbeats = Table(
    "heartbeats",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    *_required(BigInteger, "at"),
)

players = Table("players", metadata, _key("player_id"), *_required(Text, "preferences"))

sign_ins = Table(
    "sign_ins",
    metadata,
    _key("digest", Text),
    *_required(Boolean, "is_link"),
    *_required(Integer, "number"),  # counts up for each player
    *_required(BigInteger, "player_id", "guild_id", "expires_at"),
    *_required(Text, "name"),
    Column("game_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("activity", Text),
    Index("sign_ins_of_player", "player_id"),
)

# Those at the table who are listed, or in an Activity. Each process renews its own rows.
presence = Table(
    "presence",
    metadata,
    *map(_key, ("guild_id", "player_id", "process")),
    *_required(Text, "name"),
    Column("activity", Text),
    *_required(Boolean, "listed"),
    *_required(BigInteger, "until"),
)

# Only PostgreSQL fills it, for processes that can't LISTEN.
topic_counts = Table(
    "topic_counts", metadata, _key("slot", Integer), *_required(BigInteger, "changes")
)

LIVE_MATCH = text("status IN ('invited', 'running') AND kind = 'match'")

# Links for friends. `player_id` and `name` are the host's.
invitations = Table(
    "invitations",
    metadata,
    _key("digest", Text),
    *_required(BigInteger, "id", "player_id", "made_at"),
    *_required(Text, "name", "state"),
    Index("invitations_of_player", "player_id"),
)

guests = Table("guests", metadata, _key("id"), *_required(BigInteger, "wake_at"))

games = Table(
    "games",
    metadata,
    _key("id"),
    *_required(Text, "kind", "status"),
    *_required(Integer, "version", "revision"),
    *_required(BigInteger, "guild_id", "created_at", "updated_at"),
    Column("wake_at", BigInteger),
    *_required(Text, "deal", "position", "recent", "details"),
    Column("shard_key", BigInteger),
    Column("part", Text, nullable=False, server_default="{}"),
    _index_where_set("games_to_wake", "wake_at"),
    Index("matches_of_server", "guild_id", sqlite_where=LIVE_MATCH, postgresql_where=LIVE_MATCH),
)

seats = Table(
    "seats",
    metadata,
    _key("game_id"),
    _key("seat", Integer),
    *_required(BigInteger, "player_id"),
    *_required(Text, "name", "status"),
    *_required(Integer, "acted"),
    Column("place", Integer),
    Column("touched_at", Double, nullable=False, server_default="0"),
    Index("seats_of_player", "player_id", "status"),
)

displays = Table(
    "displays",
    metadata,
    _key("game_id"),
    _key("audience", Integer),
    *_required(BigInteger, "guild_id", "channel_id"),
    Column("message_id", BigInteger),
    *_required(Integer, "shown", "wanted"),
    Column("due_at", BigInteger),
    *_required(Integer, "failures"),
    Column("reminder_id", BigInteger),
    Column("visited", BigInteger),
    _index_where_set("displays_due", "due_at"),
)

events = Table(
    "events",
    metadata,
    _key("game_id"),
    _key("version", Integer),
    *_required(Text, "kind"),
    *_required(BigInteger, "at"),
    Column("seat", Integer),
    Column("command_id", Text),
    *_required(Text, "moves"),
    Column("parent", Integer),
    Column("target", Integer),
    Column("position", Text),
    *_required(Integer, "card_moves"),
    *_required(Boolean, "undoable"),
    *_required(Text, "plan"),
    _index_where_set("events_by_command", "command_id", unique=True),
)

contests = Table(
    "contests",
    metadata,
    _key("id"),
    *_required(Text, "status"),
    *_required(Integer, "revision"),
    *_required(BigInteger, "guild_id", "created_at"),
    # `live_in` is its channel until it ends: a channel has one race at a time.
    *(Column(name, BigInteger) for name in ("channel_id", "live_in", "wake_at")),
    Column("deal", Text),
    *_required(Text, "details"),
    Column("visited", BigInteger),
    _index_where_set("contests_live", "live_in", unique=True),
    _index_where_set("contests_to_wake", "wake_at"),
)

entries = Table(
    "entries",
    metadata,
    _key("contest_id"),
    _key("number", Integer),
    *_required(BigInteger, "player_id"),
    *_required(Text, "name"),
    Column("game_id", BigInteger),
    *_required(Integer, "seat"),
    Column("place", Integer),
    *_required(Text, "details"),
    Index("entries_of_player", "player_id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    _key("id"),
    *_required(Text, "status", "caller_name", "details"),
    *_required(Integer, "revision"),
    *_required(BigInteger, "guild_id", "channel_id", "caller_id", "created_at"),
    Column("wake_at", BigInteger),
    Column("slot", Integer),  # one of its server's few, until it ends
    Index("tournaments_of_server", "guild_id", "slot", unique=True),
    Index("tournaments_of_caller", "caller_id"),
    _index_where_set("tournaments_to_wake", "wake_at"),
)

entrants = Table(
    "entrants",
    metadata,
    _key("tournament_id"),
    _key("number", Integer),
    *_required(BigInteger, "player_id"),
    *_required(Text, "name", "presence"),
    *_required(Boolean, "is_late"),
    Index("entrants_of_player", "player_id"),
)

dailies = Table(
    "dailies",
    metadata,
    _key("key", Text),
    _key("day", Date),
    *_required(Text, "deal", "proof", "grade"),
    *_required(Double, "score"),
)

attempts = Table(
    "attempts",
    metadata,
    _key("player_id"),
    _key("key", Text),
    _key("day", Date),
    *_required(BigInteger, "game_id"),
    *_required(Boolean, "finished", "won"),
    *_required(Integer, "hints", "undos", "moves"),
    Column("assisted", Boolean, nullable=False, server_default=false()),
    Index("attempts_of_day", "key", "day", "won", "assisted", "hints", "undos", "moves"),
)

# The positions that the attempts at an open daily have reached. See `dailies/lines.py`.
visits = Table(
    "visits",
    metadata,
    _key("mark"),
    _key("game_id"),
    _key("version", Integer),
    *_required(BigInteger, "at"),
    *_required(Boolean, "helped"),  # by many hints, before that
    Index("visits_by_age", "at"),
)

# When to look next at the streak of a player who has asked to be reminded.
streak_reminders = Table(
    "streak_reminders",
    metadata,
    _key("player_id"),
    *_required(BigInteger, "due_at"),
    Index("streak_reminders_due", "due_at"),
)

schedules = Table(
    "schedules",
    metadata,
    _key("guild_id"),
    *_required(BigInteger, "channel_id"),
    *_required(Text, "games"),
    *_required(Integer, "hour"),
    *_required(BigInteger, "admin_id", "next_at"),
    *_required(Text, "trouble"),
    Column("trouble_since", BigInteger),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Index("schedules_due", "next_at"),
)

servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    *_required(Boolean, "threads", "private"),
    *_required(Text, "gave_up"),
    Column("language", Text, nullable=False, server_default=""),
    *(
        Column(name, BigInteger, nullable=False, server_default="0")
        for name in ("champion_role", "ping_role", "pinged_at")
    ),
    Column("crown_due_at", BigInteger),  # when to see who should have its champion role
    _index_where_set("crowns_due", "crown_due_at"),
)

# `id` is a tournament's, or the moment at which a month began.
titles = Table(
    "titles",
    metadata,
    _key("guild_id"),
    _key("kind", Text),
    _key("id"),
    _key("player_id"),
    *_required(BigInteger, "at"),
    *_required(Integer, "wins"),
    Index("titles_of_player", "player_id"),
)

# Those whose champion has yet to be found, or found again.
months = Table(
    "months",
    metadata,
    _key("guild_id"),
    _key("month", Date),
    *_required(BigInteger, "due_at"),
    Index("months_due", "due_at"),
)

# Whom the bot has given a champion role. To ask Discord takes a privileged intent.
role_holders = Table("role_holders", metadata, _key("guild_id"), _key("player_id"), _key("role_id"))

posts = Table(
    "posts",
    metadata,
    _key("kind", Text),
    _key("owner"),
    _key("part", Text),
    *_required(BigInteger, "guild_id", "channel_id"),
    *(Column(name, BigInteger) for name in ("message_id", "due_at")),
    *_required(Text, "about", "begun"),
    *_required(Boolean, "owed"),
    *_required(Integer, "wanted", "failures"),
    Column("visited", BigInteger),
    _index_where_set("posts_due", "due_at"),
    Index("posts_of_server", "guild_id", "kind", "owner"),
)

# The ledger: a row for each person in each match or race that counts. `number` orders the results
# of a server's pool. `mu` and `sigma` are the skill before it, if the player was rated.
finishes = Table(
    "finishes",
    metadata,
    _key("pool", Text),
    _key("result_id"),
    _key("seat", Integer),
    *_required(BigInteger, "player_id", "guild_id", "at"),
    *_required(Integer, "number", "place", "home"),
    *_required(Boolean, "won", "drawn", "short", "detached"),
    Column("mu", Double),
    Column("sigma", Double),
    Index("finishes_in_order", "guild_id", "pool", "number"),
    Index("finishes_of_player", "player_id", "guild_id", "at"),
)

# The rest are sums, kept as games end, so that reading them costs the same however many are stored.

tallies = Table(
    "tallies",
    metadata,
    _key("player_id"),
    _key("key", Text),
    *_required(Integer, "played", "won", "drawn", "best_home"),
    Column("best_moves", Integer),
    Column("best_seconds", Integer),
)

# Solo deals that a player has finished, or seen the record of. `deal` is a number or a day.
known_deals = Table(
    "known_deals", metadata, _key("player_id"), _key("key", Text), _key("deal", Text)
)

members = Table(
    "members",
    metadata,
    _key("player_id"),
    _key("guild_id"),
    *_required(Text, "name"),
    Column("present", Boolean, nullable=False, server_default=true()),
)

ratings = Table(
    "ratings",
    metadata,
    _key("player_id"),
    _key("guild_id"),
    _key("pool", Text),
    *_required(Double, "mu", "sigma"),
    *_required(Integer, "rating", "won", "lost", "drawn"),
    *_required(Boolean, "provisional"),
)
Index(
    "ratings_in_order",
    *ratings.c["guild_id", "pool", "provisional"],
    ratings.c.rating.desc(),
    ratings.c.player_id.desc(),
)

rivalries = Table(
    "rivalries",
    metadata,
    _key("player_id"),
    _key("guild_id"),
    _key("opponent_id"),
    *_required(Integer, "won", "lost", "drawn"),
)

standings = Table(
    "standings",
    metadata,
    _key("player_id"),
    _key("key", Text),
    _key("period", Text),
    _key("guild_id"),
    *_required(Integer, "won", "hints", "undos", "moves"),
    Column("unaided", Integer, nullable=False, server_default="0"),
)
Index(
    "standings_in_order",
    *standings.c["guild_id", "key", "period"],
    standings.c.unaided.desc(),
    standings.c.won.desc(),
    *standings.c["hints", "undos", "moves", "player_id"],
)
