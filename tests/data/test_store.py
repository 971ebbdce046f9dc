"""The same behaviour on SQLite and on PostgreSQL, above all when two things happen at once."""

import asyncio
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from data.store import open_store
from data.tables import metadata
from data.url import DatabaseError
from solitaire.rules.variants import VARIANTS
from solitaire.service.addresses import Shards
from solitaire.service.dailies import attempts, schedules
from solitaire.service.dailies.model import Schedule
from solitaire.service.dailies.posts import card_on
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import timeouts
from solitaire.service.games.commands import Accept, Resign
from solitaire.service.games.execute import execute
from solitaire.service.games.views import GameView, view
from solitaire.service.guests.forgetting import forget_due
from solitaire.service.guests.model import KEPT_DAYS
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import ANYONE, Player
from solitaire.service.posts import keeping
from solitaire.service.results import standings
from solitaire.service.solo.start import start_solo
from tests.support.club import open_club
from tests.support.dailies import MONDAY, MONDAY_NOON, stock_dailies
from tests.support.history import all_rows, fill
from tests.support.service import ANN, BEN, CAT, at_once, draw, match, request


async def test_the_migrations_lead_to_the_tables_in_the_code(service):
    async with service.store.read() as tables:
        differences = await tables.connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_game_comes_back_as_it_was_stored(service):
    game = await draw(service, await match(service))
    assert await view(service, game.players[game.seat].id, game.id) == game


@pytest.mark.slow
async def test_the_whole_bot_works_on_it_and_can_forget_everyone(database_url, workers):
    async with open_club(database_url, workers) as club:
        await stock_dailies(club.store, days=2)
        await fill(club)
        empty = {name for name, rows in (await all_rows(club.store)).items() if not rows}
        assert empty <= {"titles", "role_holders", "presence", "topic_counts"}
        assert "Carol · 1 won" in (await club.bob.slash("leaderboard", period="all")).text
        assert "Against Bob" in (await club.alice.slash("stats")).text
        for player in (club.carol, club.alice, club.bob):
            await player.erase()
        await club.wait(86_400)
        await attempts.forget_spent_attempts(club.service)
        club.now += KEPT_DAYS * 86_400
        await forget_due(club.service)
        left = {name: rows for name, rows in (await all_rows(club.store)).items() if rows}
    assert "Alice" not in str(left) and str(club.alice.id) not in str(left)
    kept = {
        "tournaments",
        "entrants",
        "installation",
        "heartbeats",
        "dailies",
        "schedules",
        "servers",
        "posts",
        "visits",
        "months",
    }
    assert set(left) - {"topic_counts"} == kept


async def test_clicks_on_one_board_count_once(service):
    game = await start_solo(service, request(ANN), VARIANTS["klondike"], 1, private=False)
    assert len(await at_once(*(draw(service, game) for _ in range(6)))) == 1
    assert len((await service.game(game.id)).position.layout.waste) == 1


async def test_a_repeated_command_counts_once_and_different_ones_all_count(service):
    asked = request(ANN)
    starts = (start_solo(service, asked, VARIANTS["klondike"], 1, private=False) for _ in "ab")
    game, same = await at_once(*starts)
    assert game.id == same.id
    await at_once(*(draw(service, game, number, version=False) for number in (7, 7, 8, 9, 9)))
    assert len((await service.game(game.id)).position.layout.waste) == 3


async def test_of_two_who_accept_at_once_one_plays_and_the_other_is_told(service):
    call = await challenges.challenge(service, request(ANN), Player(ANYONE, "Anyone"), Terms())
    answers = (execute(service, one, call.id, Accept()) for one in (BEN, CAT))
    outcomes = await asyncio.gather(*answers, return_exceptions=True)
    (game,) = [one for one in outcomes if isinstance(one, GameView)]
    (refusal,) = [one for one in outcomes if isinstance(one, RefusedError)]
    assert refusal.reason.code == Refusal.ACCEPTED_FIRST
    assert (await service.game(call.id)).players == game.players


@pytest.mark.parametrize("move_first", [True, False])
async def test_a_move_that_races_a_timeout_has_one_outcome(service, move_first):
    game = await match(service)
    service.clock = lambda: MONDAY_NOON + 120
    racers = [draw(service, game), timeouts.wake(service, game.id), timeouts.wake(service, game.id)]
    await at_once(*(racers if move_first else racers[::-1]))
    now = await service.game(game.id)
    assert now.version == game.version + 1 and now.position.turn != game.position.turn


async def test_results_that_end_at_once_each_count_once(service):
    games = [await match(service, *pair) for pair in ((ANN, BEN), (BEN, ANN)) * 2]
    for game in games:
        await draw(service, await draw(service, game))
    ends = (execute(service, one, game.id, Resign()) for game in games for one in (ANN, BEN))
    assert len(await at_once(*ends)) == 4
    ann, ben = [(await standings.stats(service, 1, one.id)) for one in (ANN, BEN)]
    (ann_ben,), (ben_ann,) = ann.rivalries, ben.rivalries
    assert ann_ben.won + ann_ben.lost == 4 and ann_ben[2:4] == (ben_ann.lost, ben_ann.won)
    assert ann.rating.played == ben.rating.played == 1  # they were short


async def test_a_player_who_opens_the_daily_twice_at_once_has_one_attempt(service):
    await stock_dailies(service.store, days=1)
    opened = (
        attempts.open_daily(service, request(ANN, guild), "double", MONDAY) for guild in (1, 2)
    )
    first, second = await at_once(*opened)
    assert first == second


async def test_a_daily_post_is_taken_once(service):
    await stock_dailies(service.store, days=1)
    schedule = await schedules.set_up(service, Schedule(1, 10, ("double",), 0, ANN.id, 0))
    await at_once(*(schedules.post_due_cards(service, Shards()) for _ in range(4)))
    assert (await keeping.get(service, card_on(schedule, MONDAY).id)).wanted == 0


async def test_what_is_due_goes_to_the_shard_that_discord_gives_the_server(service):
    guilds = [(10**11 + n) << 22 | 12345 for n in range(3)]
    games = [await match(service, guild_id=guild) for guild in guilds]
    async with service.store.read() as tables:
        for guild, game in zip(guilds, games, strict=True):
            shard = Shards(3, ((guild >> 22) % 3,))
            assert await tables.games.due(shard, MONDAY_NOON + 120, 10) == [game.id]
        assert await tables.games.due(Shards(3, ()), MONDAY_NOON + 120, 10) == []


async def test_a_failed_transaction_leaves_nothing(service):
    with pytest.raises(KeyError):
        async with service.store.write() as tables:
            await tables.installation.put("half", "done")
            raise KeyError
    async with service.store.read() as tables:
        assert await tables.installation.get("half") is None


async def test_a_database_from_a_newer_version_is_refused_untouched(service, database_url):
    async with service.store.write() as tables:
        await tables.connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(DatabaseError, match="newer version"):
        async with open_store(database_url):
            pass
    async with service.store.read() as tables:
        assert await tables.connection.scalar(text("SELECT * FROM alembic_version")) == "999"


async def test_a_password_is_not_in_the_message_about_an_unreachable_server(postgres_url):
    with pytest.raises(DatabaseError, match="password authentication failed") as refusal:
        async with open_store(postgres_url.replace("@", "wrong-word@")):
            pass
    assert "wrong-word" not in str(refusal.value)


async def test_a_repeat_or_a_conflict_among_many_moves_spoils_none_of_the_others(service):
    players = [Player(number, "Someone") for number in range(10, 16)]
    games = [
        await start_solo(service, request(one), VARIANTS["klondike"], 1, private=False)
        for one in players
    ]
    await draw(service, games[2], 7)
    moves = [draw(service, game, 7 if game is games[2] else None, version=False) for game in games]
    moves.append(draw(service, games[0]))
    assert len(await at_once(*moves)) == 5
    assert [(await service.game(game.id)).version for game in games] == [games[0].version + 1] * 6


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_a_new_file_is_for_its_owner_alone(sqlite_url, tmp_path):
    async with open_store(sqlite_url):
        assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("*.sqlite3")} == {0o600}
