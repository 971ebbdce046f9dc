"""Format 9: ratings in a table of their own, and a ledger of the results behind them.

Match ratings stay as they are. Race ratings are worked out again, as duels.
A `guild_id` is no longer negative where the bot only visits.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby
from math import fsum
from typing import Any

import sqlalchemy as sa
from alembic import op
from openskill.models import PlackettLuce

from data import columns

revision = "9"
down_revision = "8"

_Skill = tuple[float, float]
_NEWCOMER: _Skill = (25.0, 25 / 3)
_WEEK = 7 * 24 * 3600
_BATCH = 1000  # rows
_MOVED = ("mu", "sigma", "rating", "won", "lost", "drawn")
_MOVED_OF_RACES = ("race_mu", "race_sigma", "race_rating", "races", "races_won")
_model = PlackettLuce()


@dataclass
class _Finish:
    seat: int
    player_id: int  # 0 for someone who has deleted their data
    place: int
    home: int
    won: bool
    drawn: bool
    shown: list[int] | None  # the rating before and after, as it was told
    acted: bool
    progress: int
    detached: bool = False
    before: _Skill | None = None
    change: list[int] | None = None  # to show from now on


@dataclass
class _Result:
    pool: str
    id: int
    guild_id: int
    at: int
    finishes: list[_Finish]

    @property
    def short(self) -> bool:
        return sum(one.acted and one.progress >= 10 for one in self.finishes) < 2


def upgrade() -> None:
    _take_guild_id_apart()
    ratings, finishes = _create_tables()
    members = {
        (row.guild_id, row.player_id): row
        for row in op.get_bind().execute(sa.text("SELECT * FROM members"))
    }
    matches, races = _matches(), _races()
    _detach(matches, {key: row.won + row.lost + row.drawn for key, row in members.items()})
    _detach(races, {key: row.races for key, row in members.items()})
    _, settled = _rate(matches)
    _insert(
        ratings,
        [
            {"guild_id": key[0], "player_id": key[1], "pool": "match"}
            | {name: getattr(row, name) for name in _MOVED}
            | {"provisional": key not in settled}
            for key, row in members.items()
            if row.rating is not None
        ],
    )
    _insert(ratings, [*_race_ratings(races, *_rate(races))])
    _insert(finishes, [*_ledger(matches), *_ledger(races)])
    _show_on_races(races)
    op.drop_index("members_by_rating")
    op.drop_index("members_by_race_rating")
    for name in (*_MOVED, *_MOVED_OF_RACES):
        op.drop_column("members", name)


def _take_guild_id_apart() -> None:
    discords_id = "CASE WHEN guild_id = -1 THEN 0 ELSE abs(guild_id) END"  # -1: a private chat
    op.add_column("games", sa.Column("shard_key", sa.BigInteger))
    op.execute(f"UPDATE games SET shard_key = {discords_id}")
    for table in ("displays", "contests"):
        op.add_column(table, sa.Column("visited", sa.BigInteger))
        op.execute(f"UPDATE {table} SET visited = {discords_id} WHERE guild_id < 0")
    for table in ("games", "displays", "contests", "sign_ins"):
        op.execute(f"UPDATE {table} SET guild_id = 0 WHERE guild_id < 0")


def _create_tables() -> tuple[sa.Table, sa.Table]:
    ratings = op.create_table(
        "ratings",
        columns.key("player_id"),
        columns.key("guild_id"),
        columns.key("pool", sa.Text),
        *columns.required(sa.Double, "mu", "sigma"),
        *columns.required(sa.Integer, "rating", "won", "lost", "drawn"),
        *columns.required(sa.Boolean, "provisional"),
    )
    best_first = ("provisional", sa.text("rating DESC"), sa.text("player_id DESC"))
    op.create_index("ratings_in_order", "ratings", ["guild_id", "pool", *best_first])
    finishes = op.create_table(
        "finishes",
        columns.key("pool", sa.Text),
        columns.key("result_id"),
        columns.key("seat", sa.Integer),
        *columns.required(sa.BigInteger, "player_id", "guild_id", "at"),
        *columns.required(sa.Integer, "number", "place", "home"),
        *columns.required(sa.Boolean, "won", "drawn", "short", "detached"),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
    )
    op.create_index("finishes_in_order", "finishes", ["guild_id", "pool", "number"])
    op.create_index("finishes_of_player", "finishes", ["player_id", "guild_id", "at"])
    return ratings, finishes


def _insert(table: sa.Table, rows: list[dict[str, Any]]) -> None:
    for start in range(0, len(rows), _BATCH):
        op.get_bind().execute(table.insert(), rows[start : start + _BATCH])


def _home(position: str, seat: int) -> int:
    return int(position.split(" ")[5 + seat].split("/")[4])


def _progress(deal: str, position: str, seat: int) -> int:
    """A move that is progress twice over counts twice, which is in the result's favour."""

    def level(packed: str) -> int:
        columns, stock, waste, _, home, *_ = packed.split(" ")[5 + seat].split("/")
        face_down = sum(column.index(":") for column in columns.split(","))
        return int(home) - face_down - len(stock) - len(waste)

    return level(position) - level(deal)


def _matches() -> list[_Result]:
    """Those between people that have a result, the oldest first."""
    rows = op.get_bind().execute(
        sa.text(
            "SELECT id, guild_id, updated_at, deal, position, details, seat, player_id, acted "
            "FROM games JOIN seats ON game_id = id WHERE mode = 'turns' AND games.status = 'over' "
            "ORDER BY updated_at, id, seat"
        )
    )
    results = []
    for _, same in groupby(rows, lambda row: row.id):
        game, _ = seats = list(same)
        details = json.loads(game.details)
        outcome, leg = details["outcome"], details.get("first_leg")
        winner, shown = outcome["winner"], outcome.get("ratings") or [None, None]
        is_void = outcome["end"] == "timeout" and winner is None
        if is_void or any(row.player_id < 0 for row in seats):
            continue
        finishes = []
        for seat, row in enumerate(seats):
            earlier = leg["counts"][seat] if leg else 0
            finishes.append(
                _Finish(
                    seat,
                    row.player_id,
                    place=1 + (winner == 1 - seat),
                    home=max(_home(game.position, seat), earlier),
                    won=winner == seat,
                    drawn=winner is None,
                    shown=shown[seat],
                    acted=bool(row.acted),
                    progress=_progress(game.deal, game.position, seat) + earlier,
                )
            )
        results.append(_Result("match", game.id, game.guild_id, game.updated_at, finishes))
    return results


def _races() -> list[_Result]:
    """Those in which two or more were placed, in the order in which they ended."""
    rows = op.get_bind().execute(
        sa.text(
            "SELECT contests.id, contests.guild_id, contests.created_at, contests.details AS race, "
            "number, player_id, seat, place, entries.details, games.deal, games.position, "
            "EXISTS (SELECT 1 FROM events WHERE events.game_id = entries.game_id "
            "AND events.seat = entries.seat AND kind = 'play' AND moves <> 'out') AS acted "
            "FROM contests JOIN entries ON contest_id = contests.id "
            "LEFT JOIN games ON games.id = entries.game_id "
            "WHERE contests.status = 'over' AND place IS NOT NULL ORDER BY contests.id, number"
        )
    )
    results = []
    for _, same in groupby(rows, lambda row: row.id):
        first, *others = placed = list(same)
        has_winner = sum(row.place == 1 for row in placed) == 1
        finishes = [_racer(row, has_winner) for row in placed if row.player_id >= 0]
        race = json.loads(first.race)
        ended = race["clock"]["starts_at"] + race["ended"] / 1000
        if others:
            result = _Result("race", first.id, first.guild_id, first.created_at, finishes)
            results.append((ended, result))
    return [result for _, result in sorted(results, key=lambda pair: pair[0])]


def _racer(row: sa.Row[Any], has_winner: bool) -> _Finish:
    details = json.loads(row.details)
    run = details["run"]
    if row.deal:
        acted, progress = bool(row.acted), _progress(row.deal, row.position, row.seat)
    else:  # the game went with its player's data, so the doubt is in the result's favour
        acted, progress = bool(run["played_in"]), 2 * run["home"]
    won = has_winner and row.place == 1
    shown = details["rating"]
    return _Finish(
        row.number, row.player_id, row.place, run["home"], won, False, shown, acted, progress
    )


def _detach(results: list[_Result], counted: dict[tuple[int, int], int]) -> None:
    """`/remove-results` left no trace but a rating that counts fewer results than there were."""
    left, removed = Counter(counted), set()
    for result in reversed(results):
        for one in result.finishes:
            key = result.guild_id, one.player_id
            if one.shown:
                left[key] -= 1
                if left[key] < 0:
                    removed.add(key)
            one.detached = one.player_id == 0 or key in removed


def _rate(results: list[_Result]) -> tuple[dict[tuple[int, int], _Skill], set[tuple[int, int]]]:
    """By server and player: the skills at the end, and whose are no longer provisional."""
    skills: dict[tuple[int, int], _Skill] = {}
    # Someone who is detached is known again by the rating that they were last told.
    strays: dict[tuple[int, int, int], _Skill] = {}
    rivals: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    played: Counter[tuple[int, int]] = Counter()
    short_at: dict[tuple[int, int, int], int] = {}
    settled = set()
    for result in results:
        guild, told = result.guild_id, [one for one in result.finishes if one.shown]
        now = {}
        for one in told:
            assert one.shown
            stray = strays.get((guild, one.player_id, one.shown[0]))
            now[one.seat] = (stray if one.detached else skills.get((guild, one.player_id))) or (
                _NEWCOMER
            )
        field = told if result.pool == "match" else _field(result, told, short_at)
        after = _duels(result.pool, [now[one.seat] for one in field], [one.place for one in field])
        for one, skill in zip(field, after, strict=True):
            key, one.before, now[one.seat] = (guild, one.player_id), now[one.seat], skill
            if not one.detached:
                skills[key] = skill
                played[key] += 1
                rivals[key] |= {other.player_id for other in field if other is not one}
                if played[key] >= 5 and len(rivals[key]) >= 3:
                    settled.add(key)
            one.change = [_rating(one.before), _rating(skill), key not in settled]
        for one in told:
            if one.detached and one.shown:
                strays[guild, one.player_id, one.shown[1]] = now[one.seat]
    return skills, settled


def _field(
    race: _Result, told: list[_Finish], short_at: dict[tuple[int, int, int], int]
) -> list[_Finish]:
    """Who is rated in a race. `short_at` has each pair's last short one that was rated."""
    field = [one for one in told if one.acted]
    if len({one.place for one in field}) < 2:
        return []
    if race.short:
        known = sorted(one.player_id for one in field if one.player_id)
        pairs = [(race.guild_id, *pair) for pair in combinations(known, 2)]
        if any(race.at - short_at[pair] < _WEEK for pair in pairs if pair in short_at):
            return []
        short_at.update(dict.fromkeys(pairs, race.at))
    return field


def _duels(pool: str, before: list[_Skill], places: list[int]) -> list[_Skill]:
    duels: list[list[Any]] = [[] for _ in before]
    for pair in combinations(range(len(before)), 2):
        if pool == "match" or any(places[one] != max(places) for one in pair):
            teams = [[_model.rating(*before[one])] for one in pair]
            after = _model.rate(teams, ranks=[float(places[one]) for one in pair])
            for one, (skill,) in zip(pair, after, strict=True):
                duels[one].append(skill)
    return [
        (
            mu + fsum(one.mu - mu for one in own) / (len(before) - 1),
            sigma + fsum(one.sigma - sigma for one in own) / (len(before) - 1),
        )
        for (mu, sigma), own in zip(before, duels, strict=True)
    ]


def _rating(skill: _Skill) -> int:
    return round(1000 + 25 * (skill[0] - 3 * skill[1]))


def _race_ratings(
    races: list[_Result], skills: dict[tuple[int, int], _Skill], settled: set[tuple[int, int]]
) -> Iterator[dict[str, Any]]:
    records = Counter(
        (race.guild_id, one.player_id, one.won)
        for race in races
        for one in race.finishes
        if one.before and not one.detached
    )
    for key, skill in skills.items():
        yield {
            **{"guild_id": key[0], "player_id": key[1], "pool": "race"},
            **{"mu": skill[0], "sigma": skill[1], "rating": _rating(skill)},
            **{"won": records[*key, True], "lost": records[*key, False], "drawn": 0},
            "provisional": key not in settled,
        }


def _ledger(results: list[_Result]) -> Iterator[dict[str, Any]]:
    for number, result in enumerate(results, 1):
        shared = {"pool": result.pool, "result_id": result.id, "guild_id": result.guild_id}
        shared |= {"at": result.at, "number": number, "short": result.short}
        for one in result.finishes:
            names = ("seat", "player_id", "place", "home", "won", "drawn", "detached")
            mu, sigma = one.before or (None, None)
            yield shared | {name: getattr(one, name) for name in names} | {"mu": mu, "sigma": sigma}


def _show_on_races(races: list[_Result]) -> None:
    """Each entry holds the change that its race's result shows."""
    connection, where = op.get_bind(), "WHERE contest_id = :race AND number = :number"
    read = sa.text(f"SELECT details FROM entries {where}")
    write = sa.text(f"UPDATE entries SET details = :details {where}")
    for race in races:
        for one in race.finishes:
            if one.shown:
                key = {"race": race.id, "number": one.seat}
                details = json.loads(connection.execute(read, key).scalar_one())
                text = json.dumps(details | {"rating": one.change}, separators=(",", ":"))
                connection.execute(write, key | {"details": text})
