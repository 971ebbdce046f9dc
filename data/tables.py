"""The tables as they are today. A change here needs a migration; a test compares the two.

Times are whole seconds since 1970, and ids are Discord's.
"""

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

from data.columns import index_where_set, key, required

metadata = MetaData()

installation = Table("installation", metadata, key("key", Text), *required(Text, "value"))

heartbeats = Table(
    "heartbeats",
    metadata,
    key("shard_count", Integer),
    key("shard_id", Integer),
    *required(BigInteger, "at"),
)

players = Table("players", metadata, key("player_id"), *required(Text, "preferences"))

sign_ins = Table(
    "sign_ins",
    metadata,
    key("digest", Text),
    *required(Boolean, "is_link"),
    *required(Integer, "number"),  # counts up for each player
    *required(BigInteger, "player_id", "guild_id", "expires_at"),
    *required(Text, "name"),
    Column("game_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("activity", Text),
    Index("sign_ins_of_player", "player_id"),
)

# Those at the table who are listed, or in an Activity. Each process renews its own rows.
presence = Table(
    "presence",
    metadata,
    *map(key, ("guild_id", "player_id", "process")),
    *required(Text, "name"),
    Column("activity", Text),
    *required(Boolean, "listed"),
    *required(BigInteger, "until"),
)

# Only PostgreSQL fills it, for processes that can't LISTEN.
topic_counts = Table(
    "topic_counts", metadata, key("slot", Integer), *required(BigInteger, "changes")
)

LIVE_MATCH = text("status IN ('invited', 'running') AND kind = 'match'")

# Links for friends. `player_id` and `name` are the host's.
invitations = Table(
    "invitations",
    metadata,
    key("digest", Text),
    *required(BigInteger, "id", "player_id", "made_at"),
    *required(Text, "name", "state"),
    Index("invitations_of_player", "player_id"),
)

guests = Table("guests", metadata, key("id"), *required(BigInteger, "wake_at"))

games = Table(
    "games",
    metadata,
    key("id"),
    *required(Text, "kind", "status"),
    *required(Integer, "version", "revision"),
    *required(BigInteger, "guild_id", "created_at", "updated_at"),
    Column("wake_at", BigInteger),
    *required(Text, "deal", "position", "recent", "details"),
    Column("shard_key", BigInteger),
    Column("part", Text, nullable=False, server_default="{}"),
    index_where_set("games_to_wake", "wake_at"),
    Index("matches_of_server", "guild_id", sqlite_where=LIVE_MATCH, postgresql_where=LIVE_MATCH),
)

seats = Table(
    "seats",
    metadata,
    key("game_id"),
    key("seat", Integer),
    *required(BigInteger, "player_id"),
    *required(Text, "name", "status"),
    *required(Integer, "acted"),
    Column("place", Integer),
    Column("touched_at", Double, nullable=False, server_default="0"),
    Index("seats_of_player", "player_id", "status"),
)

displays = Table(
    "displays",
    metadata,
    key("game_id"),
    key("audience", Integer),
    *required(BigInteger, "guild_id", "channel_id"),
    Column("message_id", BigInteger),
    *required(Integer, "shown", "wanted"),
    Column("due_at", BigInteger),
    *required(Integer, "failures"),
    Column("reminder_id", BigInteger),
    Column("visited", BigInteger),
    index_where_set("displays_due", "due_at"),
)

events = Table(
    "events",
    metadata,
    key("game_id"),
    key("version", Integer),
    *required(Text, "kind"),
    *required(BigInteger, "at"),
    Column("seat", Integer),
    Column("command_id", Text),
    *required(Text, "moves"),
    Column("parent", Integer),
    Column("target", Integer),
    Column("position", Text),
    *required(Integer, "card_moves"),
    *required(Boolean, "undoable"),
    *required(Text, "plan"),
    index_where_set("events_by_command", "command_id", unique=True),
)

contests = Table(
    "contests",
    metadata,
    key("id"),
    *required(Text, "status"),
    *required(Integer, "revision"),
    *required(BigInteger, "guild_id", "created_at"),
    # `live_in` is its channel until it ends: a channel has one race at a time.
    *(Column(name, BigInteger) for name in ("channel_id", "live_in", "wake_at")),
    Column("deal", Text),
    *required(Text, "details"),
    Column("visited", BigInteger),
    index_where_set("contests_live", "live_in", unique=True),
    index_where_set("contests_to_wake", "wake_at"),
)

entries = Table(
    "entries",
    metadata,
    key("contest_id"),
    key("number", Integer),
    *required(BigInteger, "player_id"),
    *required(Text, "name"),
    Column("game_id", BigInteger),
    *required(Integer, "seat"),
    Column("place", Integer),
    *required(Text, "details"),
    Index("entries_of_player", "player_id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    key("id"),
    *required(Text, "status", "caller_name", "details"),
    *required(Integer, "revision"),
    *required(BigInteger, "guild_id", "channel_id", "caller_id", "created_at"),
    Column("wake_at", BigInteger),
    Column("slot", Integer),  # one of its server's few, until it ends
    Index("tournaments_of_server", "guild_id", "slot", unique=True),
    Index("tournaments_of_caller", "caller_id"),
    index_where_set("tournaments_to_wake", "wake_at"),
)

entrants = Table(
    "entrants",
    metadata,
    key("tournament_id"),
    key("number", Integer),
    *required(BigInteger, "player_id"),
    *required(Text, "name", "presence"),
    *required(Boolean, "is_late"),
    Index("entrants_of_player", "player_id"),
)

dailies = Table(
    "dailies",
    metadata,
    key("key", Text),
    key("day", Date),
    *required(Text, "deal", "proof", "grade"),
    *required(Double, "score"),
)

attempts = Table(
    "attempts",
    metadata,
    key("player_id"),
    key("key", Text),
    key("day", Date),
    *required(BigInteger, "game_id"),
    *required(Boolean, "finished", "won"),
    *required(Integer, "hints", "undos", "moves"),
    Column("assisted", Boolean, nullable=False, server_default=false()),
    Index("attempts_of_day", "key", "day", "won", "assisted", "hints", "undos", "moves"),
)

# The positions that the attempts at an open daily have reached. See `dailies/lines.py`.
visits = Table(
    "visits",
    metadata,
    key("mark"),
    key("game_id"),
    key("version", Integer),
    *required(BigInteger, "at"),
    *required(Boolean, "helped"),  # by many hints, before that
    Index("visits_by_age", "at"),
)

# When to look next at the streak of a player who has asked to be reminded.
streak_reminders = Table(
    "streak_reminders",
    metadata,
    key("player_id"),
    *required(BigInteger, "due_at"),
    Index("streak_reminders_due", "due_at"),
)

schedules = Table(
    "schedules",
    metadata,
    key("guild_id"),
    *required(BigInteger, "channel_id"),
    *required(Text, "games"),
    *required(Integer, "hour"),
    *required(BigInteger, "admin_id", "next_at"),
    *required(Text, "trouble"),
    Column("trouble_since", BigInteger),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Index("schedules_due", "next_at"),
)

servers = Table(
    "servers",
    metadata,
    key("guild_id"),
    *required(Boolean, "threads", "private"),
    *required(Text, "gave_up"),
    Column("language", Text, nullable=False, server_default=""),
    *(
        Column(name, BigInteger, nullable=False, server_default="0")
        for name in ("champion_role", "ping_role", "pinged_at")
    ),
    Column("crown_due_at", BigInteger),  # when to see who should have its champion role
    index_where_set("crowns_due", "crown_due_at"),
)

# `id` is a tournament's, or the moment at which a month began.
titles = Table(
    "titles",
    metadata,
    key("guild_id"),
    key("kind", Text),
    key("id"),
    key("player_id"),
    *required(BigInteger, "at"),
    *required(Integer, "wins"),
    Index("titles_of_player", "player_id"),
)

# Those whose champion has yet to be found, or found again.
months = Table(
    "months",
    metadata,
    key("guild_id"),
    key("month", Date),
    *required(BigInteger, "due_at"),
    Index("months_due", "due_at"),
)

# Whom the bot has given a champion role. To ask Discord takes a privileged intent.
role_holders = Table("role_holders", metadata, key("guild_id"), key("player_id"), key("role_id"))

posts = Table(
    "posts",
    metadata,
    key("kind", Text),
    key("owner"),
    key("part", Text),
    *required(BigInteger, "guild_id", "channel_id"),
    *(Column(name, BigInteger) for name in ("message_id", "due_at")),
    *required(Text, "about", "begun"),
    *required(Boolean, "owed"),
    *required(Integer, "wanted", "failures"),
    Column("visited", BigInteger),
    index_where_set("posts_due", "due_at"),
    Index("posts_of_server", "guild_id", "kind", "owner"),
)

# The ledger: a row for each person in each match or race that counts. `number` orders the results
# of a server's pool. `mu` and `sigma` are the skill before it, if the player was rated.
finishes = Table(
    "finishes",
    metadata,
    key("pool", Text),
    key("result_id"),
    key("seat", Integer),
    *required(BigInteger, "player_id", "guild_id", "at"),
    *required(Integer, "number", "place", "home"),
    *required(Boolean, "won", "drawn", "short", "detached"),
    Column("mu", Double),
    Column("sigma", Double),
    Index("finishes_in_order", "guild_id", "pool", "number"),
    Index("finishes_of_player", "player_id", "guild_id", "at"),
)

# The rest are sums, kept as games end, so that reading them costs the same however many are stored.

tallies = Table(
    "tallies",
    metadata,
    key("player_id"),
    key("key", Text),
    *required(Integer, "played", "won", "drawn", "best_home"),
    Column("best_moves", Integer),
    Column("best_seconds", Integer),
)

# Solo deals that a player has finished, or seen the record of. `deal` is a number or a day.
known_deals = Table("known_deals", metadata, key("player_id"), key("key", Text), key("deal", Text))

members = Table(
    "members",
    metadata,
    key("player_id"),
    key("guild_id"),
    *required(Text, "name"),
    Column("present", Boolean, nullable=False, server_default=true()),
)

ratings = Table(
    "ratings",
    metadata,
    key("player_id"),
    key("guild_id"),
    key("pool", Text),
    *required(Double, "mu", "sigma"),
    *required(Integer, "rating", "won", "lost", "drawn"),
    *required(Boolean, "provisional"),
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
    key("player_id"),
    key("guild_id"),
    key("opponent_id"),
    *required(Integer, "won", "lost", "drawn"),
)

standings = Table(
    "standings",
    metadata,
    key("player_id"),
    key("key", Text),
    key("period", Text),
    key("guild_id"),
    *required(Integer, "won", "hints", "undos", "moves"),
    Column("unaided", Integer, nullable=False, server_default="0"),
)
Index(
    "standings_in_order",
    *standings.c["guild_id", "key", "period"],
    standings.c.unaided.desc(),
    standings.c.won.desc(),
    *standings.c["hints", "undos", "moves", "player_id"],
)
