"""What a move, `/stats` and `/leaderboard` cost with 100,000 stored games and with 1,000,000.

Each store is an SQLite file under a bot process of its own, and the two take turns. The games are
copies of one with five events. Every 20 belong to a player, who has totals, a rating, 20 daily
attempts and standings, all in the one server that is measured. It needs about 4 GB of disk.
"""

import argparse
import asyncio
import random
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path

from benchmarks.clicks import in_turns
from benchmarks.players import Player, open_bot
from data.tables import displays, events, games, seats
from tests.loopback.world import User

_EACH = 20


def multiply(path: Path, size: int, guild_id: int) -> None:
    def copies(table: str, columns: list[str], **changed: str) -> str:
        values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
        return f"INSERT INTO {table} SELECT {values} FROM numbers CROSS JOIN one_{table}"

    player, each_player = f"n / {_EACH} + 1", f"FROM numbers WHERE n % {_EACH} = 0"
    statements = [
        *(
            f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table}"
            for table in ("games", "seats", "displays", "events")
        ),
        "CREATE TEMP TABLE numbers AS WITH RECURSIVE counter(n) AS "
        f"(SELECT 0 UNION ALL SELECT n + 1 FROM counter LIMIT {size}) SELECT n FROM counter",
        copies("games", games.c.keys(), id="n + 1", status="'over'"),
        copies("seats", seats.c.keys(), game_id="n + 1", player_id=player, status="'finished'"),
        copies("displays", displays.c.keys(), game_id="n + 1", due_at="NULL"),
        copies("events", events.c.keys(), game_id="n + 1", command_id="n * 8 + version"),
        "INSERT INTO attempts (player_id, key, day, game_id, finished, won, hints, undos, moves) "
        f"SELECT {player}, 'double', date('2026-01-01', (n % {_EACH}) || ' days'), "
        "n + 1, 1, n % 3 > 0, n % 5, n % 7, 200 FROM numbers",
        "INSERT INTO tallies (player_id, key, played, won, drawn, best_home, best_moves) "
        f"SELECT {player}, 'double', {_EACH}, 9, 0, 104, 200 {each_player}",
        "INSERT INTO members (player_id, guild_id, name) "
        f"SELECT {player}, {guild_id}, 'Player ' || n {each_player}",
        "INSERT INTO ratings "
        "(player_id, guild_id, pool, mu, sigma, rating, won, lost, drawn, provisional) "
        f"SELECT {player}, {guild_id}, 'match', 25, 5, n % 997, 3, 4, 0, 0 {each_player}",
        "INSERT INTO rivalries (player_id, guild_id, opponent_id, won, lost, drawn) "
        f"SELECT {player}, {guild_id}, n % {_EACH} + 1, 1, 1, 0 FROM numbers",
        "INSERT INTO standings (player_id, key, period, guild_id, won, hints, undos, moves, "
        f"unaided) SELECT {player}, '', iif(n % {_EACH}, 'day ' || n, 'all'), "
        f"{guild_id}, 1 + n % 13, n % 11, n % 7, 200 + n % 101, n % 5 FROM numbers",
    ]
    with closing(sqlite3.connect(path, timeout=60)) as database:
        with database:
            for statement in statements:
                database.execute(statement)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def actions(stack: AsyncExitStack, size: int) -> dict[str, Callable[[], Awaitable[float]]]:
    path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "stored.db"
    discord, bot = await stack.enter_async_context(open_bot(f"sqlite:///{path}"))
    channel, user, chance = discord.channel(), discord.user(), random.Random(0)
    board = (await discord.slash(user, channel, "play", deal="1")).message
    for _ in range(4):
        await discord.click(user, board, board.button("Draw"))
    await bot.terminate()
    await asyncio.to_thread(multiply, path, size, channel.guild.id)
    # Or the bot would find that all on a leaderboard have left, and look for others.
    discord.users |= {one: User("Player", id=one) for one in range(1, size // _EACH + 1)}
    await bot.start()

    def command(name: str, **options: str) -> Callable[[], Awaitable[float]]:
        async def ask() -> float:
            user.id = chance.randint(1, size // _EACH)
            answer = await discord.slash(user, channel, name, **options)
            assert " won" in answer.message.text, answer.message.text
            return answer.latency

        return ask

    return {
        "move": Player(discord, random.Random(1), numbered=True).move,
        "/stats": command("stats"),
        "/leaderboard": command("leaderboard", period="all"),
        "/leaderboard of ratings": command("leaderboard", game="match"),
    }


async def main(sizes: list[int], rounds: int) -> None:
    async with AsyncExitStack() as stack:
        small, large = [await actions(stack, size) for size in sizes]
        for name in small:
            print(name)
            medians = await in_turns(rounds, small=small[name], large=large[name])
            print(f"large / small: {medians['large'] / medians['small']:.2f}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[100_000, 1_000_000], help="games")
    parser.add_argument("--rounds", type=int, default=300)
    asyncio.run(main(**vars(parser.parse_args())))
