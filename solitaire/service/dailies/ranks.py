"""A daily's rank: how a finished attempt enters the standings, and the place that it has there."""

from solitaire.service.dailies.calendar import cards_naming_winner
from solitaire.service.dailies.model import Attempt, Score
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.dailies.streaks import streaks_of
from solitaire.service.ports import Tables
from solitaire.service.results.model import ALL_DAILIES, Standing, periods
from solitaire.service.seasons import months


async def finish(tables: Tables, player_id: int, attempt: Attempt, now: int) -> None:
    await tables.dailies.save_attempt(player_id, attempt)
    today = periods(attempt.day)["today"]
    for guild_id in await tables.results.entered_in(attempt.key, today, player_id):
        await credit(tables, guild_id, player_id, attempt, now)


async def credit(tables: Tables, guild_id: int, player_id: int, attempt: Attempt, now: int) -> None:
    """Add a won daily to one server's standings."""
    if not attempt.won:
        return
    standing = Standing(
        player_id, "", int(not attempt.assisted), 1, attempt.hints, attempt.undos, attempt.moves
    )
    for key in (ALL_DAILIES, attempt.key):
        for period in periods(attempt.day).values():
            await tables.results.add_standing(guild_id, key, period, standing)
    await months.note_win(tables, guild_id, attempt.day)
    await redraw_cards(tables, guild_id, cards_naming_winner(attempt.day), now)


async def add_rank(
    tables: Tables, score: Score, guild_id: int, player_id: int, attempt: Attempt
) -> None:
    """The streak, and a win's place in that server, or outside one among all players."""
    score.streak = streaks_of(await tables.dailies.attempts(player_id)).get(attempt.day, 0)
    if not attempt.won:
        return
    key, today = attempt.key, periods(attempt.day)["today"]
    score.in_server = bool(await tables.results.standings(guild_id, key, today, 1, player_id))
    if score.in_server:
        ahead = await tables.results.ahead_of(guild_id, key, today, attempt)
        score.players = (await tables.results.turnout(guild_id, key, today)).tried
    else:
        ahead, score.players = await tables.dailies.ahead_of(attempt)
    score.place = ahead + 1
